"""Times logreg beside its peers. `python build.py bench` runs this package."""
