"""Times all that a user waits for, beside the baseline, at the usual size and at ten times that.

python -m benchmarks.waits [PART ...] [--sizes usual large] [--rounds N] [--only PATTERN]
"""
