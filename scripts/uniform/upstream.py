"""The release of LLVM that the series applies to. No other file of the scripts names it."""

VERSION = "23.1.1"
# Of Debian's source package.
SHA256 = "0a5838b993f406534db7e6dc7df66e295354a1e9a23bb21e5739cf5df5bc7689"

MAJOR = VERSION.partition(".")[0]
TAG = f"llvmorg-{VERSION}"
REPOSITORY = "https://github.com/llvm/llvm-project.git"
# The directories of the monorepo that the builds read. LLVM takes headers from libc, and lld
# from libunwind.
PROJECTS = ("llvm", "clang", "lld", "cmake", "third-party", "libc", "libunwind")
