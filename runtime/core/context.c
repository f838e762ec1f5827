/* The life of a context, its memory and its reports. */
#include "core/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void *reallocate_with_libc(void *user, void *memory, size_t size)
{
    (void)user;
    if (size)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

void *oit_reallocate(oit_context *oit, void *memory, size_t size)
{
    if (!memory && !size)
        return NULL;
    void *result = oit->desc.reallocate(oit->desc.user, memory, size);
    if (size && !result)
        oit_report(oit, OIT_ERROR_MEMORY, "out of memory");
    return result;
}

void oit_report(oit_context *oit, oit_event event, const char *format, ...)
{
    /* The gate expects failures, and sums them up in its verdict. */
    if (oit->probing)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(oit->message, sizeof oit->message, format, arguments);
    va_end(arguments);
    oit->status.last_event = event;
    if (oit->desc.report)
        oit->desc.report(oit->desc.user, event, oit->message);
}

void *oit_get_proc(const oit_context *oit, const char *name)
{
    return oit->desc.get_proc(name);
}

static bool start(oit_context *oit)
{
    static const oit_binding corner = {"oit_corner", 0};
    static const oit_material_desc screens = {.version = OIT_VERSION,
                                              .name = "a screen",
                                              .attributes = &corner,
                                              .attribute_count = 1,
                                              .double_sided = true};
    const char *lacking = oit_open_gl(&oit->gl, oit->desc.get_proc);
    if (lacking) {
        oit_report(oit, OIT_ERROR_DEVICE, "GL lacks %s", lacking);
        return false;
    }
    oit_shaders *shaders = &oit->screen_shaders;
    oit_find_targets(oit);
    shaders->target = oit->status.target;
    shaders->vertex.head = shaders->fragment.head = oit_target_versions[shaders->target];
    const oit_load_desc as_it_is = {0};
    if (!oit->screens)
        oit->screens = oit_make_family(oit, &screens, shaders, &as_it_is);
    if (oit->screens)
        oit_run_gate(oit);
    return oit->screens;
}

oit_context *oit_create(const oit_desc *desc)
{
    oit_desc settings = *desc;
    if (!settings.reallocate)
        settings.reallocate = reallocate_with_libc;
    if (!settings.techniques)
        settings.techniques = ~OIT_BIT(OIT_EXACT);
    oit_context *oit =
        desc->get_proc ? (oit_context *)settings.reallocate(desc->user, NULL, sizeof *oit) : NULL;
    if (!oit) {
        if (desc->report && desc->get_proc)
            desc->report(desc->user, OIT_ERROR_MEMORY, "out of memory");
        else if (desc->report)
            desc->report(desc->user, OIT_ERROR_USAGE, "oit_desc.get_proc is required");
        return NULL;
    }
    memset(oit, 0, sizeof *oit);
    oit->desc = settings;
    oit->status.last_message = oit->message;
    oit_fill_catalog(&oit->catalog);
    if (start(oit))
        return oit;
    oit_destroy(oit);
    return NULL;
}

bool oit_restore(oit_context *oit)
{
    /* The old names died with the old context; the new one may have given them to others. */
    oit_forget_materials(oit);
    oit_unlink_family(oit, oit->screens, true);
    memset(&oit->scene, 0, sizeof oit->scene);
    oit->in_frame = oit->drawing = false;
    oit->status.target_bytes = 0;
    return start(oit) && oit_reload_materials(oit);
}

void oit_destroy(oit_context *oit)
{
    if (!oit)
        return;
    while (oit->materials)
        oit_unload(oit->materials);
    if (oit->screens)
        oit_unlink_family(oit, oit->screens, false);
    /* There is no triangle where no context was found. */
    if (oit->gl.triangle) {
        oit_free_own_target(&oit->gl, &oit->scene);
        oit_close_gl(&oit->gl);
    }
    oit_reallocate(oit, oit->screens, 0);
    oit_reallocate(oit, oit, 0);
}

const oit_status *oit_get_status(const oit_context *oit)
{
    return &oit->status;
}

const char *oit_technique_name(oit_technique technique)
{
    const oit_technique_row *row = oit_row_of(technique);
    if (technique == OIT_AUTOMATIC)
        return "automatic";
    return row ? row->name : NULL;
}
