#include "emit/mark.h"

#include <string.h>

oitc_bytes mark_shader(Arena *arena, oitc_bytes shader)
{
    static const char comment[] = "// " MARK "\n";
    const size_t comment_size = sizeof comment - 1;
    const char *line_end = memchr(shader.data, '\n', shader.size);
    size_t line_size = line_end ? (size_t)(line_end + 1 - shader.data) : 0;
    char *text = arena_allocate(arena, shader.size + comment_size + 1);
    memcpy(text, shader.data, line_size);
    memcpy(text + line_size, comment, comment_size);
    memcpy(text + line_size + comment_size, shader.data + line_size, shader.size - line_size);
    return (oitc_bytes){text, shader.size + comment_size};
}
