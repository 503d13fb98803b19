"""What each system offers, without admin rights, to hold code that goes round Python's hook.

Each guard shuts the current process in for good, or raises an error.
"""

import ctypes
import errno
import os
import site
import struct
import sys
import sysconfig
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from grading.submission.job import Limits

MEGABYTE = 1024 * 1024

_CLONE_THREAD = 0x10000
_DENIED_CALLS = """
    fork vfork execve execveat
    socket connect bind sendmsg sendmmsg io_uring_setup
    kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_open pidfd_send_signal pidfd_getfd
    ptrace process_vm_readv process_vm_writev setpriority sched_setscheduler sched_setattr
    sched_setaffinity setrlimit setsid setpgid prctl
    chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes utimensat
    futimesat setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
    memfd_create shmget shmat msgget semget mq_open add_key keyctl request_key
    unshare setns mount umount2 chroot pivot_root bpf perf_event_open open_by_handle_at
    reboot kexec_load init_module finit_module delete_module swapon swapoff
    settimeofday clock_settime sethostname setdomainname
"""
# Of two rules that both apply, the later one wins.
_SEATBELT = """
    (version 1)
    (allow default)
    (deny file-read-data file-write* network* process-fork process-exec signal mach-lookup)
    (allow signal (target self))
    (allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
    (allow file-read-data (literal "/") (literal "/dev/null") (subpath (param "scratch")))
    (allow file-write* (literal "/dev/null") (subpath (param "scratch")))
"""
_SYSTEM_LIBRARIES = """
    /usr/lib /usr/lib64 /lib /lib64 /usr/share/zoneinfo /dev/urandom
    /System/Library /System/Cryptexes/OS /opt/homebrew/Cellar /usr/local/Cellar /opt/local/lib
"""
# JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with room for LimitFlags, ActiveProcessLimit and
# ProcessMemoryLimit. The flags turn on those two limits, and turn off the dialog after a crash.
_JOB_LIMITS, _JOB_LIMITS_CLASS, _JOB_FLAGS = "16xI2NIN2I6q4N", 9, 0x8 | 0x100 | 0x400


def package_folders() -> list[Path]:
    folders = [*site.getsitepackages(), site.getusersitepackages(), *sys.path]
    return [Path(folder) for folder in dict.fromkeys(folders) if folder.endswith("-packages")]


@cache
def readable_folders() -> list[Path]:
    """Python, its packages and ours. Never a whole checkout, which also holds the solutions."""
    folders: list[str | Path] = [
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib")),
        *package_folders(),
        *(Path(sys.base_prefix) / name for name in ("lib", "DLLs")),
        *(Path(__file__).parents[3] / package for package in ("cardlib", "grading")),
        *([] if sys.platform == "win32" else _SYSTEM_LIBRARIES.split()),
    ]
    return sorted({Path(folder).resolve() for folder in folders if Path(folder).exists()})


def prepare() -> None:
    """Do the slow part of the Linux guards once, before forking."""
    for build in (_file_rules, _call_filter):
        with suppress(Exception):
            build()


def resource_limits(scratch: Path, limits: Limits) -> None:
    if sys.platform == "win32":
        raise OSError("Windows has no resource limits.")
    import resource

    for kind, size in [
        (resource.RLIMIT_AS, limits.memory_mb * MEGABYTE),
        (resource.RLIMIT_FSIZE, limits.file_mb * MEGABYTE),
        (resource.RLIMIT_CORE, 0),
    ]:
        _, most = resource.getrlimit(kind)
        size = size if most == resource.RLIM_INFINITY else min(size, most)
        with suppress(ValueError):  # macOS refuses the first, as its trial shows
            resource.setrlimit(kind, (size, size))


@cache
def _file_rules() -> Any:
    from py_landlock import AccessFs, Landlock

    rules = Landlock(strict=False).allow_read(*filter(Path.is_dir, readable_folders()))
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.add_path_rule("/dev/urandom", access=AccessFs.READ_FILE)
    return rules


def landlock(scratch: Path, limits: Limits) -> None:
    from py_landlock import AccessFs

    moving = AccessFs.REFER | AccessFs.MAKE_FIFO
    _file_rules().allow_read_write(scratch).add_path_rule(scratch, access=moving).apply()


@cache
def _call_filter() -> Any:
    import pyseccomp as seccomp

    rules, refuse = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.EPERM)
    names = _DENIED_CALLS.split()
    with suppress(Exception):
        if _file_rules().abi_version < 3:  # from then on, Landlock judges it by its path
            names.append("truncate")
    for name in names:
        with suppress(OSError):  # a call that this processor or this libseccomp does not have
            rules.add_rule(refuse, name)
    # Threads are allowed. clone3 hides its flags from a filter, so libc must fall back on clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    rules.add_rule(refuse, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, 0))
    rules.add_rule(refuse, "prlimit64", seccomp.Arg(2, seccomp.NE, 0))
    rules.add_rule(refuse, "sendto", seccomp.Arg(4, seccomp.NE, 0))
    return rules


def seccomp(scratch: Path, limits: Limits) -> None:
    _call_filter().load()
    for name in ("chmod", "fchmod", "utime"):
        setattr(os, name, _without_effect(getattr(os, name)))


def _without_effect(change: Callable[..., None]) -> Callable[..., None]:
    """No Linux guard can allow these in one folder only, and `shutil.copy` must not fail."""

    def call(path: Any, *arguments: Any, **options: Any) -> None:
        try:
            change(path, *arguments, **options)
        except PermissionError as error:
            if error.errno != errno.EPERM:  # the hook's refusal stands
                raise
            os.stat(path, dir_fd=options.get("dir_fd"))  # `Path.touch` must hear of a missing file
            if arguments and isinstance(arguments[0], int) and not arguments[0] & 0o200:
                with suppress(PermissionError):  # the code may count on a read-only file
                    sys.audit("cardgrade.refused")

    return call


def seatbelt(scratch: Path, limits: Limits) -> None:
    """Paths go in as parameters, so that none needs quoting."""
    paths = {f"read{number}": path for number, path in enumerate(readable_folders())}
    profile = _SEATBELT + "".join(
        f'(allow file-read-data (subpath (param "{key}")))' for key in paths
    )
    words = [os.fsencode(word) for pair in {**paths, "scratch": scratch}.items() for word in pair]
    parameters, error = (ctypes.c_char_p * (len(words) + 1))(*words), ctypes.c_char_p()
    start = ctypes.CDLL("/usr/lib/libSystem.B.dylib").sandbox_init_with_parameters
    if start(profile.encode(), ctypes.c_uint64(0), parameters, ctypes.byref(error)):
        raise OSError(error.value)


def job_object(scratch: Path, limits: Limits) -> None:
    if sys.platform != "win32":
        raise OSError("Only Windows has job objects.")
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
    job, process = map(
        ctypes.c_void_p, (kernel.CreateJobObjectW(None, None), kernel.GetCurrentProcess())
    )
    memory = limits.memory_mb * MEGABYTE
    fields = struct.pack(_JOB_LIMITS, _JOB_FLAGS, 0, 0, 1, *[0] * 9, memory, 0, 0, 0)
    if not (
        kernel.SetInformationJobObject(job, _JOB_LIMITS_CLASS, fields, len(fields))
        and kernel.AssignProcessToJobObject(job, process)
    ):
        raise ctypes.WinError()
