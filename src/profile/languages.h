/* All that serac knows of programming languages: how each spells its functions, and where its
 * runtime, its standard library and its installed packages are. Labels, `--own`, `--frames=package`
 * and the search for a change's cause all go by this one table. */
#ifndef SERAC_PROFILE_LANGUAGES_H
#define SERAC_PROFILE_LANGUAGES_H

#include "base/text.h"

/* The regular expressions of a language. A function's name is matched without its location. */
enum rule {
	RULE_SPELLING,	   /* a function may be of this language, where no file tells */
	RULE_PACKAGE,	   /* finds the package in a function's name */
	RULE_FILE_PACKAGE, /* finds it in the path of the function's file */
	RULE_LIBRARY,	   /* a package that is not the user's */
	RULE_FUNCTION,	   /* a function that is not */
	RULE_RESERVED,	   /* one that is not, unless its file says otherwise */
	RULE_LIKELY,	   /* one that is not, unless its file or its module says otherwise */
	RULE_PLACE,	   /* a file or a module that is not, whatever the function's language */
	RULES,
};

enum execution {
	EXECUTION_NATIVE, /* runtimes are written in it */
	EXECUTION_ALONE,  /* it is compiled, and so is its runtime */
	EXECUTION_HOSTED, /* a virtual machine runs it, whose own frames are native */
};

/* The first three are lists of words, with blanks between. Any rule may be NULL. */
struct language {
	const char *extensions; /* of its source files */
	const char *suffixes;	/* what a compiler adds to a function's name, after a dot */
	const char *closures;	/* what it calls a function that has no name, before a number */
	enum execution execution;
	const char *rules[RULES];
};

/* Where several may have spelt a name, the first is the likeliest. */
enum { LANGUAGES = 8 };
extern const struct language languages[LANGUAGES];

/* Functions that never call the user's code, such as the kernel's entries, with blanks between. */
extern const char languages_dead_ends[];

/* Returns the language of a source file, or NULL. */
const struct language *language_of_file(struct text path);

/* Whether a word that follows a dot is a file's extension or a compiler's suffix, as in `a.py` and
 * `f.isra.0`, and so is no function. */
bool languages_is_suffix(struct text word);

/* Returns a function's name without such suffixes as `.isra.0` and `.abi0`. */
struct text languages_without_suffixes(struct text function);

/* Whether the last part of a scoped name says nothing without the part before it, as `func1`,
 * `{{closure}}` and `<listcomp>` do. */
bool languages_is_nameless(struct text part);

#endif
