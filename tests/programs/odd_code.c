/* A program that runs code from where no file has it, until it is killed.
 *
 *   odd_code jit          runs a copy of `spin` in anonymous memory, and prints its place
 *   odd_code huge         moves `spin` to a huge page at the same address, as Node can
 *   odd_code bpf          runs an eBPF program
 *   odd_code library LIB  runs the library's `in_library` once, and deletes the file at once
 */
#include <dlfcn.h>
#include <linux/bpf.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };

/* The section's alignment and its padding give it a huge page to itself. */
__attribute__((noinline, section("apart"), aligned(HUGE_PAGE))) void spin(void)
{
	for (;;)
		__asm__ volatile("nop");
}

__asm__(".pushsection apart, \"ax\"\n.subsection 1\n.skip 0x200000\n.popsection");

static void say_ready(const void *code)
{
	printf("%lx\n", (unsigned long)code);
	fflush(stdout);
}

static void run_copy(void *place, size_t size, int flags)
{
	void (*function)(void) = spin;
	char code[64];
	memcpy(code, *(void **)&function, sizeof code);
	void *copy = mmap(place, size, PROT_READ | PROT_WRITE | PROT_EXEC,
			  MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
	memcpy(copy, code, sizeof code);
	__builtin___clear_cache(copy, (char *)copy + sizeof code);
	say_ready(copy);
	*(void **)&function = copy;
	function();
}

static void run_bpf(void)
{
	static struct bpf_insn steps[2000];
	size_t count = sizeof steps / sizeof *steps;
	steps[0] = (struct bpf_insn){.code = BPF_ALU64 | BPF_MOV, .imm = 1};
	for (size_t i = 1; i < count - 1; i++)
		steps[i] = (struct bpf_insn){.code = BPF_ALU64 | BPF_MUL, .imm = 7};
	steps[count - 1] = (struct bpf_insn){.code = BPF_JMP | BPF_EXIT};
	static union bpf_attr load = {.prog_type = BPF_PROG_TYPE_SOCKET_FILTER,
				      .prog_name = "slow"};
	load.insn_cnt = (uint32_t)count;
	load.insns = (uintptr_t)steps;
	load.license = (uintptr_t) "";
	static union bpf_attr run = {.test = {.data_size_in = 64, .repeat = 1000}};
	run.test.data_in = (uintptr_t)steps;
	run.test.prog_fd = (uint32_t)syscall(SYS_bpf, BPF_PROG_LOAD, &load, sizeof load);
	say_ready(NULL);
	while (syscall(SYS_bpf, BPF_PROG_TEST_RUN, &run, sizeof run) == 0)
		continue;
}

static void run_library(const char *path)
{
	void (*function)(void) = NULL;
	*(void **)&function = dlsym(dlopen(path, RTLD_NOW), "in_library");
	unlink(path);
	function();
}

int main(int argc, char **argv)
{
	const char *mode = argc > 1 ? argv[1] : "";
	void (*function)(void) = spin;
	if (strcmp(mode, "jit") == 0)
		run_copy(NULL, PAGE, 0);
	else if (strcmp(mode, "huge") == 0)
		run_copy(*(void **)&function, HUGE_PAGE, MAP_FIXED);
	else if (strcmp(mode, "bpf") == 0)
		run_bpf();
	else if (strcmp(mode, "library") == 0 && argc > 2)
		run_library(argv[2]);
	return 0;
}
