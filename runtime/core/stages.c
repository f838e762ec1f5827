/* Puts a material's stages into their wrappers, and compiles them. */
#include "core/internal.h"

/* Only the fragment stage has a program. 0 if memory runs out. */
static unsigned compile_stage(oit_context *oit, const oit_family *family, int kind,
                              const oit_stage *stage, const oit_program_row *program,
                              const char *switches)
{
    const oit_wrapper *wrapper =
        &oit_wrappers[(family == oit->screens ? OIT_WRAP_SCREEN_VERTEX : OIT_WRAP_VERTEX) +
                      !!program];
    int pieces = 0, count = 0;
    while (stage->body && stage->body[pieces])
        pieces++;
    const char **texts =
        (const char **)oit_reallocate(oit, NULL, (pieces + OIT_MOST_PARTS + 3) * sizeof *texts);
    if (!texts)
        return 0;
    texts[count++] = stage->head;
    texts[count++] = switches;
    count += oit_list_prefix(wrapper, program, texts + count);
    for (int i = 0; i < pieces; i++)
        texts[count++] = stage->body[i];
    texts[count++] = wrapper->suffix ? wrapper->suffix : "";
    unsigned shader = oit_compile(&oit->gl, kind, texts, count);
    oit_reallocate(oit, (void *)texts, 0);
    return shader;
}

OIT_INTERNAL void oit_compile_early_stages(oit_context *oit, const oit_family *family,
                                           unsigned shaders[OIT_STAGES])
{
    const oit_shaders *texts = family->shaders;
    const oit_stage *stages[] = {&texts->vertex, &texts->tess_control, &texts->tess_evaluation,
                                 &texts->geometry};
    bool is_last = true, all_made = true;
    for (int kind = OIT_FRAGMENT; kind--;) {
        const char *switches = is_last ? "" : "#define OIT_NOT_LAST\n";
        if (kind == OIT_TESS_CONTROL)
            switches = "#define OIT_NOT_LAST\n#define OIT_TESS_CONTROL\n";
        if (kind == OIT_GEOMETRY)
            switches = "#define OIT_GEOMETRY\n";
        shaders[kind] = 0;
        if (!stages[kind]->head)
            continue;
        /* With no vertex shader nothing links, rather than a program that lacks a stage. */
        if (all_made)
            shaders[kind] = compile_stage(oit, family, kind, stages[kind], NULL, switches);
        all_made = shaders[kind];
        is_last = false;
    }
}

OIT_INTERNAL unsigned oit_compile_fragment(oit_context *oit, const oit_family *family,
                                           const oit_program_row *program, bool clipped)
{
    return compile_stage(oit, family, OIT_FRAGMENT, &family->shaders->fragment, program,
                         clipped ? "#define OIT_CLIP\n" : "");
}
