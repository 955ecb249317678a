#include "analyze/rulebook.h"

#include "base/regex.h"
#include "profile/languages.h"
#include "profile/location.h"
#include "profile/stand_in.h"

struct rulebook {
	struct regex *compiled[LANGUAGES][RULES];
};

/* An identity in the form that the rules are written for. */
struct specimen {
	struct text function, module, file;
	const struct language *language; /* NULL unless the file tells it */
};

struct identity identity_of(const struct names *names, const struct site *site)
{
	struct text name = names_text(names, site->function);
	size_t tick = text_find(name, "`");
	struct identity identity = {name, text_before(name, tick < name.length ? tick : 0)};
	if (site->module != NAME_ROOT)
		identity.module = names_text(names, site->module);
	else if (site->kind == KIND_KERNEL || names_kind(names, site->function) == KIND_KERNEL)
		identity.module = TEXT("[kernel]");
	identity.file = site->file != NAME_ROOT ? names_text(names, site->file)
						: location_of(names, site->function).file;
	return identity;
}

bool identity_is_in(const struct identity *identity, struct pattern *place)
{
	return (identity->module.length > 0 && pattern_matches(place, identity->module)) ||
	       (identity->file.length > 0 && pattern_matches(place, identity->file));
}

struct rulebook *rulebook_new(void)
{
	return xcalloc(1, sizeof(struct rulebook));
}

void rulebook_free(struct rulebook *rulebook)
{
	for (size_t i = 0; rulebook && i < LANGUAGES; i++)
		for (enum rule rule = 0; rule < RULES; rule++)
			regex_free(rulebook->compiled[i][rule]);
	free(rulebook);
}

static struct regex_result apply(struct rulebook *rulebook, const struct language *language,
				 enum rule rule, struct text text)
{
	struct regex **regex = &rulebook->compiled[language - languages][rule];
	if (!language->rules[rule] || text.length == 0)
		return (struct regex_result){0};
	if (!*regex)
		*regex = regex_of(language->rules[rule]);
	return regex_match(*regex, text);
}

/* These stand in for a module where code was made at run time, or where none is known. */
static bool is_no_module(struct text module)
{
	return text_is(module, "[unknown]") || text_is(module, "//anon") ||
	       text_starts(module, "[JIT") ||
	       (text_starts(text_basename(module), "perf-") && text_ends(module, ".map"));
}

/* Some files have no extension: `node:fs`, `<frozen os>`, `/usr/include/c++/12/map`. */
static const struct language *language_of(struct rulebook *rulebook, struct text file)
{
	const struct language *language = language_of_file(file);
	for (size_t i = 0; !language && i < LANGUAGES; i++)
		if (apply(rulebook, &languages[i], RULE_PLACE, file).matched)
			language = &languages[i];
	return language;
}

static bool is_known_hosted(const struct specimen *specimen)
{
	return specimen->language && specimen->language->execution == EXECUTION_HOSTED;
}

static struct specimen specimen_of(struct rulebook *rulebook, const struct identity *identity)
{
	struct text function = location_parse(identity->name).function;
	size_t tick = text_find(function, "`");
	struct specimen specimen = {
		.function = languages_without_suffixes(
			text_from(function, tick < function.length ? tick + 1 : 0)),
		.module = is_no_module(identity->module) ? TEXT("") : identity->module,
		.file = identity->file,
		.language = language_of(rulebook, identity->file),
	};
	if (specimen.module.length == 0)
		specimen.module = stand_in_named_module(identity->name);
	return specimen;
}

static bool may_be_in(struct rulebook *rulebook, const struct specimen *specimen,
		      const struct language *language)
{
	if (specimen->language)
		return specimen->language == language;
	/* A script may have any name, and the dots in its functions' names are not Go's. */
	return (specimen->file.length == 0 || language->execution == EXECUTION_NATIVE) &&
	       apply(rulebook, language, RULE_SPELLING, specimen->function).matched;
}

static struct text package_in(struct rulebook *rulebook, const struct specimen *specimen,
			      const struct language *language)
{
	return apply(rulebook, language, RULE_PACKAGE, specimen->function).found;
}

/* The module of a hosted function is that of its virtual machine, and so says nothing. */
static bool is_in_library_place(struct rulebook *rulebook, const struct specimen *specimen)
{
	bool is_hosted = is_known_hosted(specimen);
	for (const struct language *language = languages; language < languages + LANGUAGES;
	     language++)
		if (apply(rulebook, language, RULE_PLACE, specimen->file).matched ||
		    (!is_hosted && apply(rulebook, language, RULE_PLACE, specimen->module).matched))
			return true;
	return false;
}

/* Such as `[unknown]`, a wait, an address, and cProfile's `<built-in method len>`. */
static bool is_no_function(struct text function)
{
	return text_starts(function, "[") || text_starts(function, "0x") ||
	       (text_starts(function, "<") && text_ends(function, ">") &&
		text_contains(function, "method "));
}

enum provenance rulebook_provenance(struct rulebook *rulebook, const struct identity *identity)
{
	struct specimen specimen = specimen_of(rulebook, identity);
	bool is_bare = specimen.module.length == 0 && specimen.file.length == 0;
	/* A wait is its own module. */
	bool is_nowhere = is_bare || text_equal(identity->module, identity->name);
	if (is_in_library_place(rulebook, &specimen) ||
	    (is_nowhere && is_no_function(identity->name)))
		return PROVENANCE_LIBRARY;
	bool is_likely = false;
	for (const struct language *language = languages; language < languages + LANGUAGES;
	     language++) {
		if (!may_be_in(rulebook, &specimen, language))
			continue;
		struct text package = package_in(rulebook, &specimen, language);
		if (apply(rulebook, language, RULE_LIBRARY, package).matched ||
		    apply(rulebook, language, RULE_FUNCTION, specimen.function).matched ||
		    (specimen.file.length == 0 &&
		     apply(rulebook, language, RULE_RESERVED, specimen.function).matched))
			return PROVENANCE_LIBRARY;
		is_likely = is_likely ||
			    (specimen.file.length == 0 &&
			     apply(rulebook, language, RULE_LIKELY, specimen.function).matched);
		is_bare = is_bare && language->execution == EXECUTION_NATIVE;
	}
	return is_likely ? PROVENANCE_LIKELY : is_bare ? PROVENANCE_BARE : PROVENANCE_OWN;
}

bool rulebook_is_hosted(struct rulebook *rulebook, const struct identity *identity)
{
	struct specimen specimen = specimen_of(rulebook, identity);
	for (const struct language *language = languages; language < languages + LANGUAGES;
	     language++)
		if (language->execution == EXECUTION_HOSTED &&
		    may_be_in(rulebook, &specimen, language))
			return true;
	return false;
}

static bool add_package_in(struct rulebook *rulebook, const struct specimen *specimen,
			   const struct language *language, struct buffer *out)
{
	struct text package = apply(rulebook, language, RULE_FILE_PACKAGE, specimen->file).found;
	if (package.length > 0) {
		buffer_add(out, package);
		return true;
	}
	package = package_in(rulebook, specimen, language);
	/* Some profilers write a Java package with slashes. */
	bool dotted = language->execution == EXECUTION_HOSTED;
	for (size_t i = 0; i < package.length; i++)
		buffer_add_byte(out, (char)(dotted && package.at[i] == '/' ? '.' : package.at[i]));
	return package.length > 0;
}

void rulebook_add_package(struct rulebook *rulebook, const struct identity *identity,
			  struct buffer *out)
{
	struct specimen specimen = specimen_of(rulebook, identity);
	for (const struct language *language = languages; language < languages + LANGUAGES;
	     language++)
		if (may_be_in(rulebook, &specimen, language) &&
		    add_package_in(rulebook, &specimen, language, out))
			return;
	bool by_module = specimen.module.length > 0 && !is_known_hosted(&specimen);
	buffer_add(out, text_basename(by_module ? specimen.module : specimen.file));
}
