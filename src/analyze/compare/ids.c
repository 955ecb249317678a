#include "analyze/compare/ids.h"

#include "base/regex.h"
#include "profile/stand_in.h"

/* Whatever an expression matches is removed. `\K` keeps what came before it. */

/* clang-format off */
static const char ids_anywhere[] =
	/* py-spy: `process 41:"python a.py"`, `thread (0x7F01): Main`, `Process 41 Thread 42 "Main"` */
	"^process\\K \\d+(?=:)"
	"|^thread\\K \\((?:0x[[:xdigit:]]+|\\d+)\\)"
	"|^Process\\K \\d+(?= Thread )"
	"|(?:^| )Thread\\K (?:0x[[:xdigit:]]+|\\d+)(?= \"|$)"
	/* async-profiler: `[main tid=42]`. Austin: `T0:42`. perf: `[perf-41.map]` */
	"|\\b[pt]id\\K=\\d+(?=\\]|$)"
	"|^T\\d+\\K:[[:xdigit:]]+$"
	"|\\b(?:perf|jitted)\\K(?:-\\d+)+(?=\\.map\\b|\\.so\\b)"
	/* Java: `A$$Lambda$4/0x1a.run`, `LambdaForm$MH+0x1a.123.invoke`, `$Proxy12` */
	"|(?:\\$\\$Lambda|\\bLambdaForm\\$[A-Za-z]+)\\K(?:[$/.+_](?:0x[[:xdigit:]]+|\\d+))+"
	"|(?:\\$Proxy|\\bjdk[./]proxy|\\bGenerated[A-Za-z]+Accessor)\\K\\d+"
	"|CGLIB\\K\\$\\$[[:xdigit:]]+\\b"
	/* GCC and LLVM: `f.part.0`, `f() [clone .cold]`, `f (.llvm.123)`. A method may be called
	 * `cold`, so that suffix must follow a name that has no other dot. */
	"|\\.(?:part|isra|constprop|cold|lto_priv|llvm|__uniq|specialized)\\.\\d+(?:\\.cold)?(?![[:alnum:]])"
	"|^[^.]+\\K\\.cold(?=$|_\\[.\\]$|\\.[a-z_]+\\.\\d| \\()"
	"| \\[clone \\.[\\w.]+\\]"
	"| \\(\\.(?:llvm|cold|__uniq)[\\w.]*\\)"
	/* Rust: `a::f::h0123456789abcdef`, `core[0123456789abcdef]::f` */
	"|::h[0-9a-f]{16}(?![[:alnum:]])"
	"|(?<=\\w)\\[[0-9a-f]{12,16}\\](?=::)";

/* These could be part of a function's name, so only outermost frames lose them. They are
 * stackcollapse-perf.pl's `java-4100` and `java-4100/4101`, and Austin's `P4100`. */
static const char ids_of_outermost[] =
	"(?<=.)-(?:(?:\\d+|\\?)/\\d+|\\d{3,})$"
	"|^P\\K\\d+$";
/* clang-format on */

struct ids {
	const struct names *names;
	struct regex *anywhere, *of_outermost;
	bool *outermost; /* by name */
};

struct ids *ids_new(const struct profile *profile)
{
	struct ids ids = {profile->names, regex_of(ids_anywhere), regex_of(ids_of_outermost),
			  xcalloc(profile->names->entries.count, sizeof *ids.outermost)};
	for (node_id node = tree_first_child(profile->tree, NODE_ROOT); node != NODE_ROOT;
	     node = tree_next_sibling(profile->tree, node))
		ids.outermost[profile->tree->names.at[node]] = true;
	return xmemdup(&ids, 1, sizeof ids);
}

void ids_free(struct ids *ids)
{
	regex_free(ids->anywhere);
	regex_free(ids->of_outermost);
	free(ids->outermost);
	free(ids);
}

void ids_strip(const void *ids, struct text name, struct buffer *out)
{
	const struct ids *self = ids;
	if (stand_in_widen(name, out) || regex_replace(self->anywhere, name, "", out).matched)
		return;
	bool outermost = self->outermost[names_find(self->names, name)];
	if (!outermost || !regex_replace(self->of_outermost, name, "", out).matched)
		buffer_add(out, name);
}
