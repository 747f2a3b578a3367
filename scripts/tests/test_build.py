import fcntl
import io
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import redirect_stderr
from pathlib import Path
from unittest import mock

from support import Sandbox, write, write_program

from uniform import packages
from uniform.cache import Cache
from uniform.process import Failure

LONG_STEP = 'echo $$ > "$HOME/pid"; exec sleep 100'


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.05)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class BuildTest(Sandbox):
    def setUp(self):
        super().setUp()
        self.make_series()
        self.script("build")

    def compilations(self):
        return len((self.project / "build/log").read_text().split())

    def test_same_content_is_not_compiled_again(self):
        self.assertIn("first", (self.project / "build/a.o").read_text())
        self.git("rebase", "-q", "--force-rebase", "base")
        self.script("build")
        self.git("commit", "-q", "--amend", "-m", "[B] Reworded")
        self.script("series", "export")
        self.project = shutil.copytree(self.project, self.root / "second clone", symlinks=True)
        self.script("build", "--jobs", "1")
        self.assertEqual(self.compilations(), 1)

    def test_work_tree_is_built_only_on_request(self):
        self.edit("line 9", "trial")
        self.refuses("uncommitted edits", "build")
        self.script("build", "--work-tree")
        self.assertIn("trial", (self.project / "build/a.o").read_text())
        self.script("build", CI="true")
        self.assertNotIn("trial", (self.project / "build/a.o").read_text())

    def test_edits_to_the_compiled_copy_are_kept(self):
        self.edit("line 9", "misplaced", root=self.cache / "src")
        write(self.cache / "src/llvm/b.txt", "begun here\n")
        write(self.work / "llvm/b.txt", "done there\n")
        self.script("build", "--work-tree")
        (saved,) = self.cache.glob("src-edits-*.diff")
        self.assertIn("+misplaced", saved.read_text())
        self.assertIn("+begun here", saved.read_text())

    def test_ci_checks_out_the_sources_once(self):
        other = self.root / "other"
        self.script("build", "--cache", other, "--llvm", self.llvm, CI="true")
        self.script("build", "--cache", other, CI="true")
        self.assertIn("last", (other / "obj/a.o").read_text())
        self.assertFalse((other / "work/llvm").exists())

    def test_moved_cache_works_at_once(self):
        moved = self.cache.rename(self.root / "moved")
        self.script("build", "--cache", moved)
        self.assertEqual((self.project / "build").resolve(), moved / "obj")

    def test_users_own_link_stays(self):
        (self.project / "build").unlink()
        (self.project / "build").symlink_to(self.llvm)
        self.refuses("is in the way", "build")
        self.assertEqual((self.project / "build").resolve(), self.llvm)

    def test_cmake_arguments_stay_until_replaced(self):
        flavour = self.project / "build/flavour"
        self.script("build", "--", "-DFLAVOUR=a b")
        self.script("build")
        self.assertEqual(flavour.read_text(), "a b")
        self.refuses("CMake failed", "build", "--", "--no-such-option")
        self.script("build")
        self.assertEqual(flavour.read_text(), "a b")
        self.script("build", "--")
        self.assertEqual(flavour.read_text(), "")

    def test_unknown_test_path(self):
        self.refuses("not in the LLVM tree", "test", "llvm/test/absent")


class KillTest(Sandbox):
    def start_build(self, step):
        """Return the script once it compiles with this command, and the id that it notes."""
        self.script("series", "import", "--llvm", self.llvm)
        note = self.root / "pid"
        environment = self.env | {"WHILE_COMPILING": step}
        build = self.project / "scripts/build"
        quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        script = self.enterContext(subprocess.Popen([build], env=environment, **quiet))
        wait_until(lambda: note.exists() and note.read_text())
        pid = int(note.read_text())
        self.addCleanup(lambda: is_running(pid) and os.kill(pid, signal.SIGKILL))
        return script, pid

    def test_the_compiler_ends_with_the_script(self):
        for number in (signal.SIGTERM, signal.SIGKILL):
            with self.subTest(number):
                script, pid = self.start_build(LONG_STEP)
                script.send_signal(number)
                script.wait()
                wait_until(lambda pid=pid: not is_running(pid) and self.is_free())
                (self.root / "pid").unlink()

    def test_a_compiler_that_lives_on_holds_the_cache(self):
        script, pid = self.start_build(f"trap '' TERM; {LONG_STEP}")
        script.kill()
        script.wait()
        self.refuses("a program that it started", "build")
        os.kill(pid, signal.SIGKILL)
        wait_until(self.is_free)
        self.script("build")

    def test_a_daemon_does_not_hold_the_cache(self):
        script, pid = self.start_build(f"sh -c '{LONG_STEP}' >/dev/null 2>&1 &")
        self.assertEqual(script.wait(), 0)
        self.assertTrue(is_running(pid))
        self.script("build")

    def is_free(self):
        with (self.cache / "lock").open() as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
        return True


class CompilerTest(Sandbox):
    """The machine has only the basic programs, and the compilers that a test gives it."""

    def setUp(self):
        super().setUp()
        for name in ("git", "cmake", "ninja", "sh", "env", "true", "grep", "cp"):
            (self.stubs / name).symlink_to(shutil.which(name))
        (self.stubs / "python3").symlink_to(sys.executable)
        self.env["PATH"] = str(self.stubs)
        self.script("series", "import", "--llvm", self.llvm)

    def provide(self, *names, commands="true"):
        for name in names:
            write_program(self.stubs / name, commands)

    def chosen(self, **env):
        self.script("build", **env)
        return (self.project / "build/compilers").read_text().replace(f"{self.stubs}/", "")

    def test_gcc_without_lld_is_enough(self):
        self.provide("gcc", "g++", commands='case "$*" in *-fuse-ld=lld*) exit 1; esac')
        self.assertEqual(self.chosen(), "gcc g++")
        self.assertIn('"-DLLVM_USE_LINKER="', Cache(self.cache).recall("cmake"))

    def test_newest_working_clang_is_preferred(self):
        self.provide("gcc", "g++", "clang", "clang++", "clang-9", "clang++-9")
        self.provide("clang-19", "clang++-19", "clang-21")
        self.provide("clang++-21", commands="exit 1")
        self.assertEqual(self.chosen(), "clang-19 clang++-19")
        self.assertIn("-DLLVM_USE_LINKER=lld", Cache(self.cache).recall("cmake"))

    def test_variables_are_honoured_and_remembered(self):
        self.provide("clang", "clang++", "gcc-13", "g++-13", "ccache", "my-c", "my-cxx")
        self.assertEqual(self.chosen(), "clang clang++")
        self.assertEqual(self.chosen(CC="gcc-13"), "gcc-13 g++-13")
        self.assertEqual(self.chosen(), "gcc-13 g++-13")
        self.assertEqual(self.chosen(CXX="ccache clang++"), "ccache;clang ccache;clang++")
        self.assertEqual(self.chosen(CC="my-c", CXX="my-cxx"), "my-c my-cxx")

    def test_what_is_missing_is_named(self):
        self.refuses("no working C++17 compiler", "build")
        self.refuses("gcc-99 is not installed", "build", CC="gcc-99")
        self.refuses("set both CC and CXX", "build", CXX="icpx")


class PackageTest(Sandbox):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, self.env))
        self.enterContext(redirect_stderr(io.StringIO()))

    def on(self, **release):
        return mock.patch("platform.freedesktop_os_release", return_value=release)

    def test_other_systems_are_told_the_programs(self):
        with self.on(ID="fedora"), self.assertRaisesRegex(Failure, "lacks no-such-tool;"):
            packages.ensure({"git": "git", "its-package": "no-such-tool"})
        self.assertFalse((self.root / "apt.log").exists())

    def test_only_known_names_are_installed(self):
        with self.on(ID="ubuntu", VERSION_CODENAME="noble"):
            packages.ensure({"common": "no-such-tool"})
            packages.offer({"rare": "no-such-tool"}, ["bookworm"])
        with self.on(ID="debian", VERSION_CODENAME="bookworm"):
            packages.offer({"known": "no-such-tool"}, ["bookworm"])
        lines = (self.root / "apt.log").read_text().splitlines()
        self.assertEqual([x.split()[-1] for x in lines if "install" in x], ["common", "known"])
