"""Exact values of the moves at the Nashville table. Pure."""

import os

# BLAS reads these when NumPy loads. Its thread pool would spin on every core for products that
# take a millisecond on one.
for _library in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ[_library] = "1"
