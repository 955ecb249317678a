/* A workload for verdicts.sh. With SLOW set, three functions do more: three times as much in one,
 * twice as much in another, and the third is new. With SPREAD set, log_words() calls the library
 * more often, which adds about 8% to the total. */
#include <regex.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 60, WORDS = 20000, WORD_SIZE = 24 };

static volatile unsigned sink;

static void checksum(char *const *words, int times)
{
	for (int turn = 0; turn < 4 * times; turn++)
		for (int i = 0; i < WORDS; i++)
			for (const char *c = words[i]; *c; c++)
				sink = sink * 31 + (unsigned)*c;
}

static void count_digits(char *const *words, int times)
{
	for (int turn = 0; turn < 4 * times; turn++)
		for (int i = 0; i < WORDS; i++)
			for (const char *c = words[i]; *c; c++)
				sink += *c > '4';
}

static void audit(char *const *words)
{
	for (int i = 0; i < WORDS; i++)
		for (const char *c = words[i]; *c; c++)
			sink ^= (unsigned)*c;
}

static void log_words(char *const *words, int count)
{
	for (int i = 0; i < count; i++) {
		char line[4 * WORD_SIZE];
		sink += (unsigned)snprintf(line, sizeof line, "%5d %-12s %g", i, words[i], i / 3.0);
	}
}

static int compare(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

int main(void)
{
	static char *words[WORDS];
	bool slow = getenv("SLOW") != NULL;
	regex_t pattern;
	regcomp(&pattern, "1[0-9]*7\\.[0-9]+5$", REG_EXTENDED);
	for (int round = 0; round < ROUNDS; round++) {
		for (int i = 0; i < WORDS; i++) {
			words[i] = malloc(WORD_SIZE);
			snprintf(words[i], WORD_SIZE, "%.4f", (i * 7919 % WORDS) / 7.0 + round);
		}
		qsort((void *)words, WORDS, sizeof *words, compare);
		checksum(words, slow ? 3 : 1);
		count_digits(words, slow ? 2 : 1);
		if (slow)
			audit(words);
		log_words(words, getenv("SPREAD") ? 6000 : 2000);
		for (int i = 0; i < WORDS; i++) {
			sink += regexec(&pattern, words[i], 0, NULL, 0) +
				(strtod(words[i], NULL) > 9);
			free(words[i]);
		}
	}
	regfree(&pattern);
	return 0;
}
