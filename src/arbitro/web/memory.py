"""How much memory this process holds. Each system has its own way to say."""

import sys

from arbitro.inputs.files import MEGABYTE

if sys.platform == "win32":
    import ctypes

    class _Counters(ctypes.Structure):
        """PROCESS_MEMORY_COUNTERS."""

        _fields_ = (
            ("size", ctypes.c_uint32),
            ("page_faults", ctypes.c_uint32),
            ("peak_working_set", ctypes.c_size_t),
            ("working_set", ctypes.c_size_t),
            ("others", ctypes.c_size_t * 6),
        )

    def resident_megabytes() -> float:
        counters, this_process = _Counters(), ctypes.c_void_p(-1)
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(this_process, ctypes.byref(counters), ctypes.sizeof(counters))
        return int(counters.working_set) / MEGABYTE

else:
    import resource
    from pathlib import Path

    def resident_megabytes() -> float:
        try:
            return int(Path("/proc/self/statm").read_bytes().split()[1]) * resource.getpagesize() / MEGABYTE
        except OSError:
            # Only the peak is known: in bytes on macOS, and elsewhere in kilobytes.
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            return peak / (MEGABYTE if sys.platform == "darwin" else 1024)
