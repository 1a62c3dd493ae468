"""Runs navviz's reader of Mach-O images on a linked library, mapped as dyld would map it, and compares it with nm."""
import ctypes
import mmap
import re

from toolchain import REPOSITORY, TOOLS, Failure, run

SEGMENT = re.compile(r"vmaddr (\w+)\s+vmsize (\w+)\s+fileoff (\w+)\s+filesize (\w+)")
SECTION = re.compile(r"addr (\w+)\s+size (\w+)")


class Symbol(ctypes.Structure):
    _fields_ = [("name", ctypes.c_char_p), ("address", ctypes.c_size_t), ("size", ctypes.c_size_t)]


def build_reader(folder):
    sources = REPOSITORY / "Sources" / "CNavvizHeap"
    files = [sources / f"{name}.c" for name in ["elf", "images", "mach_o", "memory", "page_list", "symbols"]]
    run(TOOLS / "clang", "-shared", "-fPIC", f"-I{sources / 'include'}", *files, "-o", folder / "reader.so")
    reader = ctypes.CDLL(str(folder / "reader.so"))
    reader.navviz_symbol_at.restype = ctypes.c_char_p
    reader.navviz_is_in_image.restype = ctypes.c_bool
    return reader


def numbers(pattern, text):
    return [[int(number, 0) for number in match] for match in pattern.findall(text)]


def map_segments(library, load_commands):
    segments = numbers(SEGMENT, load_commands)
    memory = mmap.mmap(-1, max(address + size for address, size, _, _ in segments))
    contents = library.read_bytes()
    for address, _, offset, length in segments:
        memory[address:address + length] = contents[offset:offset + length]
    return memory


def check_reader(library):
    """Returns the number of symbols that were found by their address."""
    load_commands = run(TOOLS / "llvm-objdump", "--macho", "--private-headers", library)
    memory = map_segments(library, load_commands)
    base = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    reader = build_reader(library.parent)

    def at(address):
        return ctypes.c_size_t(base + address)

    def expect(condition, message):
        if not condition:
            raise Failure(f"error: the Mach-O reader {message}")

    expect(not reader.navviz_is_in_image(at(0)), "knows an image that was not added")
    reader.navviz_add_mach_o_image(at(0), bytes(library))
    sections = [range(start, start + size) for start, size in numbers(SECTION, load_commands)]
    names = {}
    for line in run(TOOLS / "llvm-nm", "--defined-only", library).splitlines():
        address, _, name = line.split(" ", 2)
        if any(int(address, 16) in section for section in sections):
            names.setdefault(int(address, 16), set()).add(name.removeprefix("_").encode())
    for address, aliases in names.items():
        found = reader.navviz_symbol_at(at(address))
        expect(found in aliases, f"calls {aliases} {found}")

    # Mach-O gives no sizes. A global ends at the next symbol of any name, or with its section.
    variables = (Symbol * len(names))()
    count = reader.navviz_find_symbols(at(0), b"$s", b"vpZ", variables, ctypes.c_size_t(len(variables)))
    expected_count = sum(name.endswith(b"vpZ") for aliases in names.values() for name in aliases)
    expect(0 < count == expected_count, f"lists {count} of {expected_count} static variables")
    for variable in variables[:count]:
        start = variable.address - base
        ends = [address for address in names if address > start]
        ends += [section.stop for section in sections if start in section]
        expect(variable.size == min(ends) - start, f"gives {variable.name} {variable.size} bytes")
    return len(names)
