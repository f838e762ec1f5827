#include "stages.h"

#include <GLES3/gl32.h>
#include <string.h>

static const struct {
    const char *key, *extension;
    GLenum type;
} kinds[STAGE_COUNT] = {{"vertex", "vert", GL_VERTEX_SHADER},
                        {"tessControl", "tesc", GL_TESS_CONTROL_SHADER},
                        {"tessEvaluation", "tese", GL_TESS_EVALUATION_SHADER},
                        {"geometry", "geom", GL_GEOMETRY_SHADER},
                        {"fragment", "frag", GL_FRAGMENT_SHADER}};

const oitc_result *compile_stages(const Stages *stages, const char *header, unsigned target_bits)
{
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        if (!stages->texts[stage])
            continue;
        const char *path = format_text("pair.%s", kinds[stage].extension);
        write_text(path, stages->texts[stage]);
        header = format_text("%s : \"%s\", %s", kinds[stage].key, path, header);
    }
    write_text("pair.mat", format_text("material { %s }", header));
    return compile((oitc_desc){.path = "pair.mat", .targets = target_bits});
}

Stages stages_of(const oitc_material *material, const cJSON *variant)
{
    Stages stages = {0};
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        const cJSON *name = cJSON_GetObjectItem(variant, kinds[stage].key);
        stages.texts[stage] = name ? file_text(material, name->valuestring) : NULL;
    }
    return stages;
}

Stages plain_stages(const oitc_material *material, const Target *target)
{
    const cJSON *variants = cJSON_GetObjectItem(manifest_of(material), "variants");
    for (const cJSON *variant = variants->child; variant; variant = variant->next)
        if (strcmp(cJSON_GetObjectItem(variant, "name")->valuestring, "plain") == 0 &&
            strcmp(cJSON_GetObjectItem(variant, "target")->valuestring, target->name) == 0)
            return stages_of(material, variant);
    give_up("there is no plain variant for %s", target->name);
}

const char *link_stages(unsigned program, const Stages *stages)
{
    char log[20000] = "";
    GLint succeeded = 0;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        if (!stages->texts[stage])
            continue;
        GLuint shader = glCreateShader(kinds[stage].type);
        glShaderSource(shader, 1, &stages->texts[stage], NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &succeeded);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        glAttachShader(program, shader);
        glDeleteShader(shader);
        if (!succeeded)
            return format_text("%s shader: %.300s", kinds[stage].key,
                               strstr(log, "error") ? strstr(log, "error") : log);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &succeeded);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return succeeded ? NULL : format_text("link: %s", log);
}
