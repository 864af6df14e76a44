"""Compiling tables as a paper would."""

import os
import shutil
import subprocess

import pytest


def assert_fit_an_article(tables, folder):
    if not shutil.which("pdflatex") and not os.environ.get("CI"):
        pytest.skip("no pdflatex")
    assert tables
    body = "".join(f"{table.read_text('utf-8')}\n\\clearpage\n" for table in tables)
    preamble = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (folder / "paper.tex").write_text(f"{preamble}\n{body}\\end{{document}}", "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    log = done.stdout.decode(errors="replace")
    assert (done.returncode, "Overfull" in log) == (0, False), log
