"""Config files as people save them."""

import re

import pytest

from rlsort import InputError, config

TEXT = "# Réglages\nseed: 7\ntransfer:\n  sizes: [3, 4] # Small.\n"


def bomb(twice):
    """Each line stands for twice as much as the one before."""
    lines = (f"a{k + 1}: &a{k + 1} {twice.replace('*', f'*a{k}')}" for k in range(20))
    return "\n".join(["a0: &a0 {x: 1}", *lines]).encode()


@pytest.mark.parametrize(
    "content",
    [
        *(
            f"\ufeff{TEXT}".replace("\n", "\r\n").encode(e)
            for e in ("utf-16-le", "utf-16-be", "utf-8")
        ),
        TEXT.replace(": ", ":\N{NO-BREAK SPACE}").encode(),
        TEXT.replace(" ", "\N{NO-BREAK SPACE}").encode("utf-16"),
        TEXT.replace(" ", "\N{NARROW NO-BREAK SPACE}").encode(),
        b"seed: &seven 7\ntransfer: {<<: {sizes: [3, 4]}}",
    ],
)
def test_each_way_of_saving_gives_the_same_settings(content, tmp_path):
    (tmp_path / "mine").write_bytes(content)
    assert config.read(tmp_path / "mine") == {"seed": 7, "transfer": {"sizes": [3, 4]}}


def test_aliases_work_and_a_name_keeps_its_no_break_space(tmp_path):
    (tmp_path / "mine").write_bytes("a: &a [my\xa0idea.py:f]\nb: *a".encode())
    assert config.read(tmp_path / "mine") == {key: ["my\xa0idea.py:f"] for key in "ab"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"seed: 1\na: &a {b: *a}", "line 2: &a contains itself"),
        (b"a: &a [*a]", "line 1: &a contains itself"),
        (b"a: &a {<<: *a}", "line 1: &a contains itself"),
        (bomb("[*, *]"), "over 100,000 values"),
        (bomb("{<<: [*, *]}"), "over 100,000 values"),
        (b"a:\n" + b"- " * 2000, "nested over 50 deep"),
        (b"seed: {{a: [1]}}", "is not valid YAML"),
        (TEXT.encode("cp1252"), "Save it as UTF-8"),
        (b"learner:\n\talpha: 1", "Indent with spaces"),
        (b"```yaml\nseed: 1\n```", "at line 1: found character '`'"),
        (b"seed: 1\na: [3, 4\nb: 1", "flow sequence from line 2"),
        (None, "cannot be read: No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_names_its_cause(content, message, tmp_path):
    if content:
        (tmp_path / "mine").write_bytes(content)
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        config.read(tmp_path / "mine")
    assert str(tmp_path / "mine") in str(caught.value)
