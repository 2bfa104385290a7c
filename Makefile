PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run site test test-long test-site quick messages check test-webkit soak bench contact-sheet screenshots icons browser ntfy

run: .venv/.app
	$(BIN)/scorekeeper serve $(ARGS)

site: .venv/.app
	$(BIN)/scorekeeper build-site site $(if $(BASE),--base $(BASE)) $(if $(RELAY),--relay $(RELAY))

test: .venv/.dev
	$(MAKE) --jobs 2 check browser ntfy
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m "not long" $(ARGS)

test-long: browser ntfy
	$(BIN)/pytest --numprocesses 2 --dist worksteal -o faulthandler_timeout=600 -m long $(ARGS)

# What publishing waits for. It needs no git history.
test-site: check browser
	$(BIN)/pytest tests/browser/test_site.py::test_all_three_games_go_from_set_up_to_their_result

quick: check
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m "not (browser or slow or long)" $(ARGS)

messages: .venv/.dev
	$(BIN)/python -m tests.support.catalogues

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-webkit: .venv/.dev
	command -v WebKitWebDriver && command -v xvfb-run || \
		(apt-get update -qq && apt-get install -y -qq --no-install-recommends webkit2gtk-driver xvfb xauth libgl1-mesa-dri)
	LANG=en_US.UTF-8 LC_ALL=en_US.UTF-8 LANGUAGE=en_US xvfb-run -a $(BIN)/pytest tests/webkit/journeys.py

soak: browser
	SOAK=full $(BIN)/pytest -o faulthandler_timeout=0 -rP --numprocesses 2 tests/soak tests/group/test_simulation.py tests/ui/test_noisy_table.py tests/ui/test_long_walk.py tests/store/test_migration.py $(ARGS)

bench: browser ntfy
	$(BIN)/python -m tests.benchmarks $(ARGS)

contact-sheet: browser
	$(BIN)/python -m tests.contact $(ARGS)

screenshots: browser
	$(BIN)/python -m tests.contact.docs

icons: browser
	$(BIN)/python -m tests.support.icons

browser: .venv/.dev
	$(BIN)/python -m tests.support.chromium

ntfy: .venv/.dev
	$(BIN)/python -m tests.support.ntfy

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.app
