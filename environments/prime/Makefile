# `make check` is all of `make publish` but the push.
ENVIRONMENTS := hanabi-xml lewis-signaling wargames
RUN := uv run --project ../..

.PHONY: publish check test packages
.NOTPARALLEL:

publish: check
	for name in $(ENVIRONMENTS); do prime env push --path build/$$name || exit 1; done

check: test packages

test:
	cd ../.. && uv run pytest

packages:
	$(RUN) python bundle.py build
	for name in $(ENVIRONMENTS); do $(RUN) python try_package.py build/$$name || exit 1; done
