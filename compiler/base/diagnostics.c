#include "base/limits.h"
#include "base/session.h"

#include <string.h>

/* How much of a long line is shown on each side of the caret. */
enum { CONTEXT_BYTES = 120 };

static const char *find_line(const Session *session, Place place)
{
    const Source *source = table_get(&session->sources, place.path);
    if (!source || place.line < 1)
        return NULL;
    const char *line = source->text;
    for (int i = 1; line && i < place.line; i++) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return line;
}

/* Control characters and malformed UTF-8 would garble a terminal, so each becomes a '?'. */
static void append_printable(Text *text, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size;) {
        unsigned char first = (unsigned char)bytes[i];
        size_t length = (size_t)utf8_length(bytes + i, size - i);
        bool control = (first < ' ' && first != '\t') || first == 0x7F ||
                       (first == 0xC2 && length && (unsigned char)bytes[i + 1] < 0xA0);
        if (length && !control)
            text_append_bytes(text, bytes + i, length);
        else
            text_append_character(text, '?');
        i += length ? length : 1;
    }
}

static size_t character_size(const char *bytes, size_t size)
{
    int length = utf8_length(bytes, size);
    return length ? (size_t)length : 1;
}

static int count_characters(const char *bytes, size_t size)
{
    int count = 0;
    for (size_t i = 0; i < size; i += character_size(bytes + i, size - i))
        count++;
    return count;
}

static void append_excerpt(Text *text, const char *line, size_t size, size_t caret)
{
    size_t start = caret > CONTEXT_BYTES ? caret - CONTEXT_BYTES : 0;
    size_t end = size - caret > CONTEXT_BYTES ? caret + CONTEXT_BYTES : size;
    append_printable(text, line + start, end - start);
    text_append_character(text, '\n');
    for (size_t i = start; i < caret; i += character_size(line + i, caret - i))
        text_append_character(text, line[i] == '\t' ? '\t' : ' ');
    text_append(text, "^\n");
}

static oitc_diagnostic describe(Session *session, oitc_severity severity, Place place,
                                const char *message)
{
    static const char *const severities[] = {"note", "warning", "error"};
    const char *line = find_line(session, place);
    size_t size = 0, caret = 0;
    if (line) {
        size = strcspn(line, "\n");
        caret = place.column > 0 ? (size_t)place.column - 1 : strspn(line, " \t");
        caret = caret < size ? caret : size;
        place.column = count_characters(line, caret) + 1;
    }
    Text text = {.arena = session->arena};
    append_printable(&text, place.path, strlen(place.path));
    if (place.line > 0)
        text_printf(&text, ":%d", place.line);
    if (place.line > 0 && place.column > 0)
        text_printf(&text, ":%d", place.column);
    text_printf(&text, ": %s: ", severities[severity]);
    append_printable(&text, message, strlen(message));
    text_append_character(&text, '\n');
    if (line)
        append_excerpt(&text, line, size, caret);
    const char *path = string_copy(session->arena, place.path, strlen(place.path));
    return (oitc_diagnostic){severity, path, place.line, place.column, message, text.data};
}

static void report_list(Session *session, oitc_severity severity, Place place, const char *format,
                        va_list arguments)
{
    bool is_fatal_warning = severity == OITC_WARNING && session->desc->warnings_are_errors;
    /* However many warnings came before it, the first error is shown. */
    bool first_error = (severity == OITC_ERROR && session->error_count++ == 0) ||
                       (is_fatal_warning && session->fatal_warning_count++ == 0);
    if (session->diagnostics.count >= LIMIT_DIAGNOSTICS && !first_error)
        return;
    if (!place.path)
        place = (Place){.path = session->desc->path ? session->desc->path : "oitc"};
    Text key = {.arena = session->arena};
    text_printf(&key, "%d%s:%d:%d:", (int)severity, place.path, place.line, place.column);
    size_t message_start = key.size;
    text_vprintf(&key, format, arguments);
    if (is_fatal_warning) {
        severity = OITC_ERROR;
        text_append(&key, " [warnings are errors]");
    }
    if (table_get(&session->diagnostic_set, key.data))
        return;
    table_set(&session->diagnostic_set, key.data, key.data);
    ARRAY_PUSH(session->arena, session->diagnostics,
               describe(session, severity, place, key.data + message_start));
}

void report(Session *session, oitc_severity severity, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(session, severity, place, format, arguments);
    va_end(arguments);
}

bool report_error(Session *session, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(session, OITC_ERROR, place, format, arguments);
    va_end(arguments);
    return false;
}
