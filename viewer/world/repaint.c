#include "world/repaint.h"

#include "scene/overrides.h"
#include "world/builtin.h"

#include <errno.h>
#include <unistd.h>

static const char rule_path[] = BUILTIN_FOLDER "scene.lua";

const char *repaint_rule(Arena *arena, const oit_material_desc *desc, const SceneObject *object)
{
    Text changes = {.arena = arena};
    for (int slot = 0; slot < desc->uniform_count; slot++) {
        const oit_uniform *uniform = &desc->uniforms[slot];
        if (uniform->texture && !uniform->fixed && object_sets(object, uniform->name))
            text_printf(&changes, "['%s'] = {dynamic = true},", uniform->name);
    }
    if (changes.size == 0)
        return NULL;
    return string_format(arena, "rule('the scene', function() return {parameters = {%s}} end)",
                         changes.data);
}

static int read_rule_or_file(void *rule, const char *path, char **data, size_t *size)
{
    if (string_equals(path, rule_path))
        return hand_over_text(rule, data, size);
    if (is_builtin(path))
        return builtin_read(NULL, path, data, size);
    if (access(path, R_OK) != 0)
        return errno;
    Arena arena = {0};
    const oitc_desc from_disk = {0};
    Session session = session_start(&arena, &from_disk);
    bool ok = read_binary(&session, path, (Place){0}, data, size);
    arena_free(&arena);
    return ok ? 0 : EIO;
}

oitc_result *compile_with_rule(Arena *arena, oitc_desc desc, const char *rule)
{
    const char **files = ARENA_ARRAY(arena, const char *, desc.rule_file_count + 1);
    files[0] = rule_path;
    for (int i = 0; i < desc.rule_file_count; i++)
        files[i + 1] = desc.rule_files[i];
    desc.rule_files = files;
    desc.rule_file_count++;
    desc.read_file = read_rule_or_file;
    desc.user = (void *)rule;
    return oitc_compile(&desc);
}
