#include "piglit.h"

#include <GLES3/gl32.h>
#include <stdlib.h>
#include <string.h>

glob_t piglit_find(const char *pattern)
{
    glob_t found = {0};
    glob(format_text("/usr/lib/*/piglit/%s.shader_test", pattern), 0, NULL, &found);
    ck_assert_msg(found.gl_pathc > 0, "no %s: is the package piglit installed?", pattern);
    return found;
}

/* What stands between the line "[name]" and the next such line, or NULL. */
static const char *section(const char *text, const char *name)
{
    const char *title = format_text("\n[%s]", name), *start = strstr(text, title);
    if (!start)
        return NULL;
    start += strlen(title);
    const char *end = strstr(start, "\n[");
    return format_text("%.*s\n", (int)(end ? end - start : (ptrdiff_t)strlen(start)), start);
}

static int required_version(const char *requirements)
{
    const char *line = strstr(requirements, "GLSL");
    char *end = NULL;
    long major = line ? strtol(line + strcspn(line, "0123456789"), &end, 10) : 0;
    return line ? (int)(100 * major + strtol(end + 1, NULL, 10)) : 110;
}

/* The core profile of a newer version has no gl_FragColor. */
static const char *with_own_output(const char *shader)
{
    const char *main = strstr(shader, "void main");
    if (!main || !strstr(main, "gl_FragColor"))
        return shader;
    return format_text("%.*s\nout vec4 piglit_colour;\n#define gl_FragColor piglit_colour\n%s",
                       (int)(main - shader), shader, main);
}

/* As piglit's runner does, this gives the required version to a shader that states none. */
static const char *with_version(const char *shader, int required, int least, PiglitProgram *program)
{
    const char *line = strstr(shader, "#version");
    int version = line ? (int)strtol(line + strlen("#version"), NULL, 10) : required;
    shader = line ? strchr(line, '\n') : shader;
    if (version < least && !program->is_es) {
        version = least;
        shader = with_own_output(shader);
    }
    program->version = version > program->version ? version : program->version;
    return format_text("#version %d%s\n%s", version, program->is_es && version > 100 ? " es" : "",
                       shader);
}

bool piglit_read(const char *path, int least_version, PiglitProgram *program)
{
    static const char *const names[STAGE_COUNT] = {
        "vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment"};
    const char *text = format_text("\n%s", read_text(path));
    const char *requirements = section(text, "require"), *commands = section(text, "test");
    if (!requirements || !commands || !strstr(commands, "draw") || strstr(commands, "link error"))
        return false;
    const char *first_draw = strstr(commands, "\ndraw");
    *program = (PiglitProgram){
        .path = path,
        .uniforms = format_text("%.*s", (int)(first_draw ? first_draw - commands : 0), commands),
        .is_es = strstr(requirements, "GLSL ES") != NULL};
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        const char *name = format_text("%s shader", names[stage]), *shader = section(text, name);
        if (count_text(text, format_text("\n[%s]", name)) > 1)
            return false;
        if (stage == VERTEX && strstr(text, "\n[vertex shader passthrough]"))
            shader =
                required_version(requirements) < 130 && least_version < 130
                    ? "attribute vec4 piglit_vertex; void main() { gl_Position = piglit_vertex; }"
                    : "in vec4 piglit_vertex; void main() { gl_Position = piglit_vertex; }";
        if (shader)
            program->stages.texts[stage] =
                with_version(shader, required_version(requirements), least_version, program);
    }
    return program->stages.texts[VERTEX] && program->stages.texts[FRAGMENT];
}

/* Every glUniform function that takes a pointer has one of these two forms. */
typedef void SetVectors(GLint location, GLsizei count, const void *values);
typedef void SetMatrices(GLint location, GLsizei count, GLboolean transpose, const void *values);

static void call_setter(const char *name, GLint location, const void *values)
{
    union {
        void *address;
        SetVectors *vectors;
        SetMatrices *matrices;
    } setter = {headless_get_proc(name)};
    if (strstr(name, "Matrix"))
        setter.matrices(location, 1, GL_FALSE, values);
    else
        setter.vectors(location, 1, values);
}

/* `type` is as GLSL spells it. A float may be given by its bits. */
static void set_uniform(GLint location, const char *type, char *numbers)
{
    union {
        float floats[16];
        double doubles[16];
        uint32_t words[16];
        uint64_t longs[16];
    } values = {0};
    int kind = strchr("diu", type[0]) ? type[0] : 'f';
    for (int i = 0; i < 16; i++) {
        numbers += strspn(numbers, " \t");
        bool is_bits = strncmp(numbers, "0x", 2) == 0;
        if (kind == 'd' && is_bits)
            values.longs[i] = strtoull(numbers, &numbers, 0);
        else if (kind == 'd')
            values.doubles[i] = strtod(numbers, &numbers);
        else if (kind == 'f' && !is_bits)
            values.floats[i] = strtof(numbers, &numbers);
        else
            values.words[i] = (uint32_t)strtoll(numbers, &numbers, 0);
    }
    const char *size = type + strcspn(type, "234");
    bool is_square = size[0] && size[1] && size[0] == size[2];
    call_setter(format_text("glUniform%s%.*s%c%sv", strstr(type, "mat") ? "Matrix" : "",
                            is_square ? 1 : 3, *size ? size : "1", kind, kind == 'u' ? "i" : ""),
                location, &values);
}

void piglit_set_uniforms(const PiglitProgram *program, const oit_material_desc *desc)
{
    GLint current = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    char *lines = NULL;
    for (char *line = strtok_r(format_text("%s", program->uniforms), "\n", &lines); line;
         line = strtok_r(NULL, "\n", &lines)) {
        char *rest = NULL;
        const char *command = strtok_r(line, " \t", &rest);
        if (!command || strcmp(command, "uniform") != 0)
            continue;
        const char *type = strtok_r(NULL, " \t", &rest), *name = strtok_r(NULL, " \t", &rest);
        if (name && !strstr(type, "64"))
            set_uniform(glGetUniformLocation((GLuint)current, desc ? glsl_name(desc, name) : name),
                        type, rest);
    }
}
