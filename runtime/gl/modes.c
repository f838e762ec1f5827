/* Modes of the host's that suit its own draws, and would spoil ours. */
#include "gl/gl.h"

typedef struct mode_row {
    unsigned short name;
    unsigned char es_since; /* the version of GLES that has it; 0: none */
    bool usually_on;
} mode_row;

/* A frame leaves these alone, so that they act on its layers as on any draw. */
static const mode_row gate_modes[] = {
    {GL_SAMPLE_COVERAGE, 20, false}, {GL_RASTERIZER_DISCARD, 30, false},
    {GL_SAMPLE_MASK, 31, false},     {GL_SAMPLE_ALPHA_TO_ONE, 0, false},
    {GL_COLOR_LOGIC_OP, 0, false},   {GL_MULTISAMPLE, 0, true}};

static void set_usual(const oit_gl *gl, oit_modes *held, unsigned name, bool usually_on)
{
    if (!gl->IsEnabled(name) == !usually_on)
        return;
    oit_enable(gl, name, usually_on);
    held->changed[held->count++] = (unsigned short)name;
}

static void set_depth_range(const oit_gl *gl, float start, float end)
{
    if (gl->DepthRangef)
        gl->DepthRangef(start, end);
    else
        gl->DepthRange(start, end);
}

OIT_INTERNAL oit_modes oit_suspend_modes(const oit_gl *gl, bool for_gate)
{
    const oit_device *device = &gl->device;
    oit_modes held = {.polygons = {GL_FILL, GL_NONE}};
    for (int i = 0; i < device->clip_distances; i++)
        set_usual(gl, &held, GL_CLIP_DISTANCE0 + i, false);
    for (int i = 0; for_gate && i < OIT_LENGTH(gate_modes); i++) {
        const mode_row *mode = &gate_modes[i];
        if (device->desktop || (mode->es_since && mode->es_since <= device->version))
            set_usual(gl, &held, mode->name, mode->usually_on);
    }
    if (for_gate)
        gl->GetFloatv(GL_DEPTH_RANGE, held.depth_range);
    held.has_depth_range = for_gate && (held.depth_range[0] != 0 || held.depth_range[1] != 1);
    if (held.has_depth_range)
        set_depth_range(gl, 0, 1);
    if (gl->PolygonMode) {
        gl->GetIntegerv(GL_POLYGON_MODE, held.polygons);
        gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    return held;
}

OIT_INTERNAL void oit_resume_modes(const oit_gl *gl, const oit_modes *held)
{
    for (int i = 0; i < held->count; i++)
        oit_enable(gl, held->changed[i], !gl->IsEnabled(held->changed[i]));
    if (held->has_depth_range)
        set_depth_range(gl, held->depth_range[0], held->depth_range[1]);
    if (!gl->PolygonMode)
        return;
    gl->PolygonMode(GL_FRONT_AND_BACK, held->polygons[0]);
    /* Only the compatibility profile can tell the faces apart. */
    if (held->polygons[1] && held->polygons[1] != held->polygons[0])
        gl->PolygonMode(GL_BACK, held->polygons[1]);
}
