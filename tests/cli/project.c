#include "project.h"

#include <stdlib.h>
#include <string.h>

const char *oitc_path(void)
{
    const char *port = getenv("OITC_PORT_PROGRAM");
    return port ? port : OITC_PROGRAM;
}

bool is_port(const char *name)
{
    const char *port = getenv("OITC_PORT");
    return port && strcmp(port, name) == 0;
}

void write_material_with(const char *path, const char *header, const char *before,
                         const char *alpha)
{
    write_text(path, format_text("material { %s }\n"
                                 "fragment {\n"
                                 "%s\n"
                                 "out vec4 colour;\n"
                                 "void main() { colour = vec4(1.0, 0.5, 0.25, %s); }\n"
                                 "}\n",
                                 header, before, alpha));
}

void write_material(const char *path, const char *alpha)
{
    write_material_with(path, "", "", alpha);
}

void write_broken_material(const char *path)
{
    write_material(path, "undeclared");
}

void write_materials(int count)
{
    for (int i = 0; i < count; i++)
        write_material(format_text("materials/m%03d.mat", i), format_text("0.%03d", i + 1));
}

char *contents_of(const char *folder)
{
    return expect_status(run_shell("cd '%s' && cksum -- *", folder), 0).output;
}

char *stamps_of(const char *folder)
{
    return expect_status(run_shell("cd '%s' && stat -c '%%n %%i %%s %%y %%z' -- *", folder), 0)
        .output;
}
