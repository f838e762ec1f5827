#include "inputs.h"

#include "support.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER SOURCE_FOLDER "/tests/bench/compile/"

static const char *replace_all(const char *text, const char *mark, const char *by)
{
    for (const char *found; (found = strstr(text, mark));)
        text = format_text("%.*s%s%s", (int)(found - text), text, by, found + strlen(mark));
    return text;
}

Program lit_program(const char *name, int lobes, bool is_450)
{
    const char *lobe = read_text(FOLDER "lobe.glsl");
    char *functions = keep(calloc(lobes + 1, 2 * strlen(lobe))), *functions_end = functions;
    char *calls = keep(calloc(lobes + 1, 64)), *calls_end = calls;
    for (int i = 0; i < lobes; i++) {
        functions_end = stpcpy(functions_end, replace_all(lobe, "@", format_text("%d", i)));
        calls_end = stpcpy(calls_end, format_text("light += lobe%d(n, v, facing);\n", i));
    }
    const char *fragment = replace_all(read_text(FOLDER "lit.frag"), "// LOBES", functions);
    return (Program){name, read_text(FOLDER "lit.vert"), replace_all(fragment, "// CALLS", calls),
                     is_450};
}

Program program_from_files(const char *vertex_path, const char *fragment_path)
{
    const char *version = "#version 300 es";
    return (Program){basename(fragment_path), replace_all(read_text(vertex_path), version, ""),
                     replace_all(read_text(fragment_path), version, ""), false};
}

static const char *own_version(const Program *program)
{
    return program->is_450 ? "450" : "300 es";
}

static void write_material(const Program *program, const char *path, const char *header, int number)
{
    write_text(path, format_text("material { %s }\nvertex {\n#version %s\n%s\n}\n"
                                 "fragment {\n#version %s\n#define OPACITY 0.9%05d\n%s\n}\n",
                                 header, own_version(program), program->vertex,
                                 own_version(program), number, program->fragment));
}

static void write_stages(const Program *program, const char *stem, const char *version)
{
    const char *head = format_text("#version %s\n#define OPACITY 0.9\n", version);
    write_text(format_text("%s.vert", stem), format_text("%s%s", head, program->vertex));
    write_text(format_text("%s.frag", stem), format_text("%s%s", head, program->fragment));
}

void write_single(const Program *program)
{
    write_material(program, "one.mat", "", 0);
    write_stages(program, "own", own_version(program));
    write_stages(program, "spirv", program->is_450 ? "450" : "310 es");
}

void write_batch(const Program *program, const char *folder, int count, const char *texture)
{
    const char *header =
        texture ? format_text("parameters : { baseMap : { file : \"../%s\" } }", texture) : "";
    for (int i = 0; i < count; i++)
        write_material(program, format_text("%s/m%05d.mat", folder, i), header, i);
}

void write_noise_image(const char *path, int size)
{
    Random random = {1};
    unsigned char *texels = keep(malloc((size_t)size * size * 4));
    for (int i = 0; i < size * size * 4; i++)
        texels[i] = (unsigned char)(i / 4 % size * 248 / size + random_below(&random, 8));
    if (!stbi_write_png(path, size, size, 4, texels, 0))
        give_up("cannot write %s", path);
}
