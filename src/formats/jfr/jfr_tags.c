#include "formats/jfr/jfr_tags.h"

#include <inttypes.h>

enum { MOST_TAGS = 5 };

/* Both maps give an id plus 1. */
struct jfr_tag_cache {
	struct id_map values;	/* from a constant's key */
	struct id_map contexts; /* from a thread's number and a value */
};

static name_id name_for(struct jfr_tags *tags, struct text text)
{
	name_id name = text.length > 0 ? builder_name(tags->builder, text) : NAME_ROOT;
	buffer_truncate(&tags->text, 0);
	return name;
}

static name_id name_for_id(struct jfr_tags *tags, struct jfr_value id)
{
	if (id.bits != 0)
		buffer_printf(&tags->text, "%" PRIu64, id.bits);
	return name_for(tags, buffer_text(&tags->text));
}

/* The arguments begin with the main class or the jar. */
void jfr_tags_set_process(struct jfr_tags *tags, const struct jfr_object *information)
{
	jfr_add_text(tags->chunk, jfr_get(information, "javaArguments"), &tags->text);
	struct text arguments = buffer_text(&tags->text);
	tags->process.name = name_for(tags, text_basename(text_take_word(&arguments)));
	tags->process.id = name_for_id(tags, jfr_get(information, "pid"));
}

/* The JVM's own threads have no Java name, and a virtual thread seldom has any name. Nor has it
 * an id of the system's, so it goes by Java's, written as in a thread dump. */
static struct jfr_task read_thread(struct jfr_tags *tags, struct jfr_value value)
{
	struct jfr_object thread;
	jfr_open(tags->chunk, value, &thread);
	jfr_add_text(tags->chunk, jfr_get(&thread, "javaName"), &tags->text);
	if (tags->text.bytes.count == 0)
		jfr_add_text(tags->chunk, jfr_get(&thread, "osName"), &tags->text);
	bool is_virtual = jfr_get(&thread, "virtual").bits != 0;
	if (tags->text.bytes.count == 0 && is_virtual)
		buffer_add(&tags->text, TEXT("[virtual]"));
	name_id name = name_for(tags, buffer_text(&tags->text));
	struct jfr_value id = jfr_get(&thread, "osThreadId");
	if (is_virtual) {
		id = jfr_get(&thread, "javaThreadId");
		buffer_add_byte(&tags->text, '#');
	}
	return (struct jfr_task){name, name_for_id(tags, id)};
}

static uint32_t thread_number(struct jfr_tags *tags, const struct jfr_object *event)
{
	struct jfr_value thread = jfr_get(event, "sampledThread");
	if (!thread.field)
		thread = jfr_get(event, "eventThread");
	uint32_t number = id_map_intern(&tags->thread_numbers, thread.bits,
					(uint32_t)tags->threads.count + 1);
	if (number > tags->threads.count)
		array_push(&tags->threads, read_thread(tags, thread));
	return number;
}

static name_id name_for_value(struct jfr_tags *tags, struct id_map *known, struct jfr_value value)
{
	if (!value.field)
		return NAME_ROOT;
	uint32_t found = value.field->pooled ? id_map_find(known, value.bits) : 0;
	if (found > 0)
		return found - 1;
	if (text_is(value.field->type->name, "java.lang.Class"))
		jfr_add_class_name(tags->chunk, value, &tags->text);
	else
		jfr_add_text(tags->chunk, value, &tags->text);
	name_id name = name_for(tags, buffer_text(&tags->text));
	if (value.field->pooled)
		id_map_intern(known, value.bits, name + 1);
	return name;
}

static context_id new_context(struct jfr_tags *tags, const struct jfr_type *type,
			      const struct jfr_rule *rule, struct jfr_task thread, name_id value)
{
	name_id root = rule->event ? NAME_ROOT : name_for(tags, type->name);
	const char *keys[MOST_TAGS] = {"process", "pid", "thread", "tid",
				       rule->tag ? rule->tag : "event"};
	name_id values[MOST_TAGS] = {tags->process.name, tags->process.id, thread.name, thread.id,
				     rule->tag ? value : root};
	struct tag known[MOST_TAGS];
	size_t count = 0;
	for (size_t i = 0; i < MOST_TAGS; i++)
		if (values[i] != NAME_ROOT)
			known[count++] = (struct tag){name_for(tags, text_of(keys[i])), values[i]};
	return builder_context(tags->builder, known, count, root);
}

context_id jfr_context_of(struct jfr_tags *tags, const struct jfr_type *type,
			  const struct jfr_rule *rule, const struct jfr_object *event)
{
	array_extend(&tags->caches, tags->chunk->types.list.count);
	struct jfr_tag_cache *cache = &tags->caches.at[type - tags->chunk->types.list.at];
	uint64_t thread = thread_number(tags, event);
	name_id value =
		rule->tag ? name_for_value(tags, &cache->values, jfr_get(event, rule->tag_field))
			  : NAME_ROOT;
	uint32_t found = id_map_find(&cache->contexts, thread << 32 | value);
	if (found > 0)
		return found - 1;
	context_id context = new_context(tags, type, rule, tags->threads.at[thread - 1], value);
	id_map_intern(&cache->contexts, thread << 32 | value, context + 1);
	return context;
}

void jfr_tags_free(struct jfr_tags *tags)
{
	for (size_t i = 0; i < tags->caches.count; i++) {
		id_map_free(&tags->caches.at[i].values);
		id_map_free(&tags->caches.at[i].contexts);
	}
	array_free(&tags->caches);
	id_map_free(&tags->thread_numbers);
	array_free(&tags->threads);
	buffer_free(&tags->text);
}
