PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: generate test test-slow lint bench

generate: $(INSTALLED)
	$(BIN)/opgen render op_specs/

test: $(INSTALLED)
	$(BIN)/pytest -q -n auto -m "not slow"

test-slow: $(INSTALLED)
	$(BIN)/pytest -q -m slow
	$(BIN)/opgen verify op_specs/ --mutate

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict opgen

# PEER is a command that generates one operator from {json} into {out}.
bench: $(INSTALLED)
	$(BIN)/python -m benchmarks.commands $(if $(PEER),--peer '$(PEER)')
	$(BIN)/python -m benchmarks.host_code

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
