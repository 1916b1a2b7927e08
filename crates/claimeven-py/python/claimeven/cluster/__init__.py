"""Solves and books on many machines, with Dask: `python -m claimeven.cluster --help`.

It needs `pip install "claimeven[cluster]"`. The command line is the interface; the modules here are private.
"""
