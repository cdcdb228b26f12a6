PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint notebooks

demo: .venv/ready
	@$(BIN)/python examples/demo.py

test: .venv/ready
	$(BIN)/python -m pytest

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/ready
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[notebooks]"
	HF_HUB_DISABLE_PROGRESS_BARS=1 TRANSFORMERS_VERBOSITY=error PYTHONWARNINGS=ignore \
		$(BIN)/jupyter execute --inplace notebooks/*.ipynb

.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[langchain,llama-index,server,dev]"
	touch $@
