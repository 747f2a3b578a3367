"""Prints the numbers in a binary file, given their format for struct and the file."""

import struct
import sys

with open(sys.argv[2], "rb") as file:
    print(*(x for (x,) in struct.iter_unpack("<" + sys.argv[1], file.read())))
