# Each target installs what it needs into $(VENV).
PYTHON ?= python3
VENV ?= .venv
# Libraries for the problems that need them: make run EXTRAS=torch,pandas,sklearn,matplotlib
EXTRAS ?=
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: run test test-quick test-problems lint bench

run: $(VENV)/runtime$(EXTRAS).stamp
	$(BIN)/mlkata serve $(ARGS)

test: $(VENV)/dev$(EXTRAS).stamp
	$(BIN)/python -m pytest -n auto --maxprocesses 4 $(ARGS)

# Leaves out the browser, the cluster, the labelled sets and most of what starts a server.
QUICK := tests/grading tests/derivation tests/reading tests/catalog tests/service/jobs \
	tests/service/learning tests/web/api/test_submissions.py --ignore-glob '*/test_labelled*'

test-quick:
	$(MAKE) test ARGS="$(QUICK) $(ARGS)"

test-problems: $(VENV)/dev$(EXTRAS).stamp
	$(BIN)/mlkata check --strict

lint: $(VENV)/dev$(EXTRAS).stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/dev$(EXTRAS).stamp $(VENV)/otter/installed.stamp
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/runtime$(EXTRAS).stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.$(if $(EXTRAS),[$(EXTRAS)])'
	touch $@

$(VENV)/dev$(EXTRAS).stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[$(EXTRAS:%=%,)cluster,dev]'
	touch $@

# The grader that the benchmark compares with. It has many dependencies, so it lives apart.
$(VENV)/otter/installed.stamp: | $(BIN)/python
	$(BIN)/python -m venv $(VENV)/otter
	$(VENV)/otter/bin/python -m pip install --quiet otter-grader==7.0.0 ipykernel numpy
	touch $@
