/* The token edits that carry a shader from its own version to a target's. They keep every token's
 * index, so the declarations stay good. */
#ifndef OITC_EDITOR_H
#define OITC_EDITOR_H

#include "glsl/shader.h"

typedef struct Editor {
    const Shader *source;
    Shader *edited;
    const Translation *translation;
    bool is_doubtful;    /* the edits may not have been enough, so the result is validated */
    bool needs_lowering; /* they were not, though glslang might pass the result */
} Editor;

static inline bool target_has(const Editor *editor, Feature feature)
{
    return language_has(editor->translation->target, feature);
}

void need_extension(Editor *editor, const char *name);

/* qualifiers.c: storage, precision, layout and invariance, and the colour output. */
bool edit_declarations(Editor *editor);
void edit_colour_output(Editor *editor);

/* built_ins.c: functions and variables that changed their names, and names that clash. */
void edit_built_ins(Editor *editor);

#endif
