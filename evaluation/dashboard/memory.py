"""Hands a visitor's memory back: from reference cycles, and from the allocators."""

import ctypes
import gc
import sys

import pyarrow as pa


def give_back() -> None:
    gc.collect()  # results refer to the memo that holds them
    # glibc keeps what was freed for the thread that freed it, unless asked.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def prepare() -> None:
    """Make memory quick to give back. Call before any visitor arrives."""
    # Arrow's own allocator keeps what other threads have freed, even when asked for it.
    pa.set_memory_pool(pa.system_memory_pool())
    # Streamlit collects garbage after every click, which need not search all the libraries each time.
    gc.collect()
    gc.freeze()
