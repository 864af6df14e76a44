# What the jobs need under `--sdm conda`. A test keeps it in step with pyproject.toml.
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - jinja2>=3.1
  - matplotlib-base>=3.10
  - numba>=0.61,<0.69
  - numpy>=2.0
  - pandas>=2.2
  - pyarrow>=17
  - pydantic>=2.9
  - pyyaml>=6
  - scipy>=1.15
