#include "stamp.h"

#include "emit/mark.h"
#include "marks.h"
#include "reading.h"
#include "writing.h"

const char *stamp_write(Arena *arena, const char *path, const Tasks *tasks)
{
    const char *earlier = read_before_replacing(arena, path);
    if (*earlier && !has_mark("", earlier))
        return describe_write_error(arena, "it", NOT_OURS);
    Text text = {.arena = arena};
    text_append(&text, "/* " MARK " */\n");
    for (int i = 0; i < tasks->count; i++)
        EACH_ENTRY (material, &tasks->items[i].record, ENTRY_MATERIAL)
            text_printf(&text, "%s.h\n", material->text);
    int error = replace_file(arena, path, (oitc_bytes){text.data, text.size});
    return error ? describe_write_error(arena, "it", error) : NULL;
}
