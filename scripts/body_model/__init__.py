"""What scripts/fit_body.py fits, and on what."""
