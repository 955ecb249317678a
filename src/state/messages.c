#include "state/messages.h"

void messages_show(struct messages *messages, bool is_warning, const char *format,
		   va_list arguments)
{
	struct buffer message = {0};
	buffer_vprintf(&message, format, arguments);
	buffer_free(&messages->current);
	messages->current = message;
	messages->is_warning = is_warning;
}

void messages_dismiss(struct messages *messages)
{
	buffer_truncate(&messages->current, 0);
}

bool messages_keep(struct messages *messages, const char *warning)
{
	for (size_t i = 0; i < messages->warnings.count; i++)
		if (strcmp(messages->warnings.at[i], warning) == 0)
			return false;
	array_push(&messages->warnings, xstrdup(warning));
	return true;
}

void messages_free(struct messages *messages)
{
	buffer_free(&messages->current);
	string_list_free(&messages->warnings);
}
