"""Run by gdb, this prints what `locate` should for each instruction of inlines.c's functions."""
import gdb


def line_at(address: int) -> int:
    """A debugger prefers the start of a statement. A profiler takes the last row for an address."""
    rows = [row for row in gdb.find_pc_line(address).symtab.linetable() if row.pc <= address]
    return max(reversed(rows), key=lambda row: row.pc).line


def calls_at(address: int) -> list[str]:
    calls = []
    line = line_at(address)
    block = gdb.block_for_pc(address)
    while not block.is_static:
        if block.function:
            calls.append(f"{block.function.name}:{line}")
            line = block.function.line  # For an inlined function, this is the line of the call.
        block = block.superblock
    return calls[::-1]


processor = gdb.selected_inferior().architecture()
for name in ("holder", "main"):
    code = gdb.block_for_pc(int(gdb.lookup_global_symbol(name).value().address))
    while not code.superblock.is_static:
        code = code.superblock
    for instruction in processor.disassemble(code.start, code.end - 1):
        print(f"{instruction['addr']:x}", *calls_at(instruction["addr"]))
