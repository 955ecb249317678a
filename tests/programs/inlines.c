/* A program to build in many ways. It has calls inlined within inlined calls, and a large function
 * for the linker to discard. */
#define APART __attribute__((noinline))
#define INLINED static inline __attribute__((always_inline))
#define TEN(x) x x x x x x x x x x

static volatile long sink;

INLINED void innermost(long rounds)
{
	for (long i = 0; i < rounds; i++)
		sink = sink * 3 + i;
}

INLINED void between(long rounds)
{
	innermost(rounds);
	if (sink & 1)
		innermost(rounds / 2);
	sink = sink - 1;
}

APART void holder(long rounds)
{
	between(rounds);
	sink = sink + 1;
}

INLINED void never_called(long rounds)
{
	if (rounds & 1)
		for (long i = 0; i < rounds; i++)
			sink = sink + i;
	sink = sink ^ rounds;
}

/* Its calls reach so far from address 0 that they seem to lie in the functions above. */
void discarded(long rounds) /* NOLINT(readability-function-*): its size is what is tested */
{
	TEN(TEN(never_called(sink + rounds);))
	TEN(TEN(never_called(sink + rounds);))
}

int main(int argc, char **argv)
{
	(void)argv;
	holder(argc * 50000000L);
	return 0;
}
