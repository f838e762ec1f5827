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

/* qualifiers.c: storage, precision, layout and invariance, and the colour output. */
bool edit_declarations(Editor *editor);
void edit_colour_output(Editor *editor);

/* built_ins.c: functions and variables that changed their names, and names that clash. */
void edit_built_ins(Editor *editor);

/* bindings.c: gives each storage block and image a binding in its text, as ES must have. */
void write_bindings(Editor *editor);

/* effects.c: whether each store can be told from the tokens, as it can in lowered code. */
bool effects_are_plain(const Shader *shader);

/* Makes stores and atomics depend on OIT_EFFECTS. False after reporting. */
bool guard_effects(Editor *editor);

/* lacking.c: names what the shader has and the target lacks, if it is something well known. Its
 * message is NULL otherwise. */
Failure find_lacking_feature(const Shader *shader, const Language *target);

/* The same, of what ES forbids and glslang lets pass. */
Failure find_unnoticed_lack(const Shader *shader, const Language *target);

#endif
