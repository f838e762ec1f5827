/* Finds what the host's stencil state does to the fragments that it draws. */
#include "gl/gl.h"

enum { FUNCTION, TESTED_BITS, ON_FAIL, ON_DEPTH_FAIL, ON_PASS, STENCIL_FIELDS };

static const unsigned short stencil_names[2][STENCIL_FIELDS] = {
    {GL_STENCIL_FUNC, GL_STENCIL_VALUE_MASK, GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL,
     GL_STENCIL_PASS_DEPTH_PASS},
    {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_VALUE_MASK, GL_STENCIL_BACK_FAIL,
     GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS}};

/* Whether a fragment that met the test leaves a value that meets it too. */
static bool keeps_passing(int function, int operation)
{
    bool takes_equal = function == GL_EQUAL || function == GL_LEQUAL || function == GL_GEQUAL;
    return operation == GL_KEEP || (operation == GL_REPLACE && takes_equal);
}

OIT_INTERNAL void oit_describe_stencil(const oit_gl *gl, oit_host_state *host)
{
    int tested = 0, unsettled = 0; /* bits of the stencil */
    for (int face = 0; face < 2; face++) {
        int state[STENCIL_FIELDS], written = gl->saved.stencil_masks[face];
        for (int i = 0; i < STENCIL_FIELDS; i++)
            state[i] = oit_integer(gl, stencil_names[face][i]);
        int function = state[FUNCTION];
        bool on_fail = state[ON_FAIL] != GL_KEEP;
        host->writes_stencil |=
            written && (on_fail || state[ON_DEPTH_FAIL] != GL_KEEP || state[ON_PASS] != GL_KEEP);
        if (function != GL_ALWAYS)
            tested |= state[TESTED_BITS];
        if (on_fail || !keeps_passing(function, state[ON_DEPTH_FAIL]) ||
            !keeps_passing(function, state[ON_PASS]))
            unsettled |= written;
    }
    host->needs_plain_blending |= (tested & unsettled & UINT8_MAX) != 0;
}
