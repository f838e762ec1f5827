#include "marks.h"

#include "emit/mark.h"

#include <ctype.h>
#include <string.h>
#include <xxhash.h>

#define RUNTIME_MARK "/* The oitc runtime"

/* Leaves room for a licence that a script has put in front. */
enum { START_BYTES = 4096 };

/* Patterns for a file's name, and for its start. White space does not count, as formatters change
 * it. */
static const struct {
    const char *name, *start;
} marks[] = {
    {"*", "*" MARK_START "*" MARK_END "*"},
    {"oit*", RUNTIME_MARK "*"},
    {"oit.json", "{\"format\":*,\"version\":\"*\",\"techniques\":*"},
    {"*.json", "{\"format\":1,\"version\":\"0.1.0\",\"name\":*,\"class\":*,\"reasons\":[*"},
};

/* The optional parts of runtime 0.1.0 have no mark, so these are their hashes. */
static const uint64_t unmarked_parts[] = {
    0xfbd27fc357752a78, 0xd30cf9e378c104f3, 0xba6e079fffd9ff33, 0x864026c5d2e312d8,
    0xe3cfcbd7fe492fb4, 0xad5163b25f4afc4b, 0x370afdef07a1e33a, 0x0f7bb6b902963aeb};

typedef struct Squeezed {
    char text[START_BYTES];
} Squeezed;

/* Keeps only visible ASCII, so a byte-order mark goes too. */
static void squeeze(const char *text, Squeezed *squeezed)
{
    size_t size = 0;
    for (; *text && size < START_BYTES - 1; text++)
        if (isgraph((unsigned char)*text))
            squeezed->text[size++] = *text;
    squeezed->text[size] = '\0';
}

static bool is_unmarked_output(const char *name, const char *text)
{
    /* Shaders of 0.1.0 are known by their wrapper. */
    if (string_matches(name, "*.vert") || string_matches(name, "*.frag"))
        return string_matches(text, "#version *\n#define main oit_main\n*");
    uint64_t hash = XXH3_64bits(text, strlen(text));
    for (int i = 0; i < COUNT_OF(unmarked_parts); i++)
        if (hash == unmarked_parts[i])
            return true;
    return false;
}

bool has_mark(const char *name, const char *text)
{
    Squeezed start, pattern;
    squeeze(text, &start);
    for (int i = 0; i < COUNT_OF(marks); i++) {
        squeeze(marks[i].start, &pattern);
        if (string_matches(name, marks[i].name) && string_matches(start.text, pattern.text))
            return true;
    }
    return is_unmarked_output(name, text);
}

oitc_file mark_runtime_file(Arena *arena, oitc_file file)
{
    const size_t mark_size = strlen(RUNTIME_MARK);
    if (string_matches(file.name, "*.json") ||
        (file.bytes.size >= mark_size && memcmp(file.bytes.data, RUNTIME_MARK, mark_size) == 0))
        return file;
    Text text = {.arena = arena};
    text_append(&text, RUNTIME_MARK " " OIT_VERSION ". */\n");
    text_append_bytes(&text, file.bytes.data, file.bytes.size);
    return (oitc_file){file.name, {text.data, text.size}};
}
