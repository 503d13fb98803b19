"""Shuts the current process in, as far as this system allows, and says what is left open."""

import errno
import os
import site
import sys
import sysconfig
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from grading.submission.job import Limits

MEGABYTE = 1024 * 1024

GAPS = {
    "files": "reading and writing files outside the scratch folder",
    "calls": "network access, new processes and signals (only Python's usual ways are blocked)",
    "memory": "the memory limit",
    "file size": "the file size limit",
}

_CLONE_THREAD = 0x10000
_DENIED_CALLS = """
    fork vfork execve execveat
    socket connect bind sendmsg sendmmsg io_uring_setup
    kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_open pidfd_send_signal pidfd_getfd
    ptrace process_vm_readv process_vm_writev setpriority sched_setscheduler sched_setattr
    sched_setaffinity setrlimit setsid setpgid prctl
    chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat truncate utime utimes utimensat
    futimesat setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
    memfd_create shmget shmat msgget semget mq_open add_key keyctl request_key
    unshare setns mount umount2 chroot pivot_root bpf perf_event_open open_by_handle_at
    reboot kexec_load init_module finit_module delete_module swapon swapoff
    settimeofday clock_settime sethostname setdomainname
"""
_DENIED_EVENTS = frozenset(
    [
        *("os.system", "os.exec", "os.fork", "os.forkpty", "os.spawn", "os.posix_spawn"),
        *("os.startfile", "subprocess.Popen", "_winapi.CreateProcess", "os.kill", "os.killpg"),
        *("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg"),
        *("socket.getaddrinfo", "socket.getnameinfo", "socket.gethostbyname"),
        *("socket.gethostbyaddr", "socket.sethostname"),
    ]
)


def package_folders() -> list[Path]:
    return [Path(folder) for folder in (*site.getsitepackages(), site.getusersitepackages())]


@cache
def readable_folders() -> list[Path]:
    """Python, its packages and ours. Never a whole checkout, which also holds the solutions."""
    root = Path(__file__).parents[3]
    folders: list[str | Path] = [
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib")),
        *package_folders(),
        Path(sys.base_prefix) / "lib",
        *(root / package for package in ("cardlib", "grading")),
        *("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/usr/share/zoneinfo"),
    ]
    return sorted({Path(folder).resolve() for folder in folders if Path(folder).is_dir()})


def prepare() -> None:
    """Do the slow part once, before forking."""
    readable_folders()
    with suppress(Exception):
        _call_filter()
    with suppress(Exception):
        _file_rules()


def contain(scratch: Path, limits: Limits, use_linux: bool) -> list[str]:
    """Give the keys of `GAPS` that could not be closed."""
    gaps = _set_limits(limits)
    if not (use_linux and _confine_files(scratch)):
        gaps.append("files")
    if not (use_linux and _filter_calls()):
        gaps.append("calls")
        _refuse_pythons_own_ways()
    return gaps


def _set_limits(limits: Limits) -> list[str]:
    if sys.platform == "win32":
        return ["memory", "file size"]
    import resource

    gaps = [] if sys.platform == "linux" else ["memory"]  # macOS takes the limit and ignores it
    for gap, kind, size in [
        ("memory", resource.RLIMIT_AS, limits.memory_mb * MEGABYTE),
        ("file size", resource.RLIMIT_FSIZE, limits.file_mb * MEGABYTE),
        ("file size", resource.RLIMIT_CORE, 0),
    ]:
        _, most = resource.getrlimit(kind)
        size = size if most == resource.RLIM_INFINITY else min(size, most)
        try:
            resource.setrlimit(kind, (size, size))
        except (ValueError, OSError):
            gaps.append(gap)
    return gaps


@cache
def _file_rules() -> Any:
    from py_landlock import AccessFs, Landlock

    rules = Landlock(strict=False).allow_read(*readable_folders())
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.add_path_rule("/dev/urandom", access=AccessFs.READ_FILE)
    return rules


def _confine_files(scratch: Path) -> bool:
    try:
        _file_rules().allow_read_write(scratch).apply()
    except Exception:
        return False
    return True


@cache
def _call_filter() -> Any:
    import pyseccomp as seccomp

    rules, refuse = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.EPERM)
    for name in _DENIED_CALLS.split():
        with suppress(OSError):  # a call that this processor or this libseccomp does not have
            rules.add_rule(refuse, name)
    # Threads are allowed. clone3 hides its flags from a filter, so libc must fall back on clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    rules.add_rule(refuse, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, 0))
    rules.add_rule(refuse, "prlimit64", seccomp.Arg(2, seccomp.NE, 0))
    rules.add_rule(refuse, "sendto", seccomp.Arg(4, seccomp.NE, 0))
    return rules


def _filter_calls() -> bool:
    try:
        _call_filter().load()
    except Exception:
        return False
    return True


def _refuse_pythons_own_ways() -> None:
    sys.addaudithook(_refuse_event)
    if sys.platform != "win32":
        import _posixsubprocess

        # multiprocessing's `spawn` calls this directly, and no audit event tells of it.
        vars(_posixsubprocess).update(fork_exec=lambda *arguments: _refuse_event("os.fork", ()))


def _refuse_event(event: str, arguments: object) -> None:
    if event in _DENIED_EVENTS:
        raise PermissionError(f"{event} is not allowed while work is being graded")
