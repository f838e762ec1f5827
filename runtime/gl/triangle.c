/* One triangle covers the viewport, and has no diagonal to leave a seam. */
#include "gl/gl.h"

static void point_at_triangle(const oit_gl *gl)
{
    gl->BindBuffer(GL_ARRAY_BUFFER, gl->triangle);
    gl->VertexAttribPointer(0, 2, GL_FLOAT, 0, 0, NULL);
    gl->EnableVertexAttribArray(0);
}

OIT_INTERNAL void oit_make_triangle(oit_gl *gl)
{
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    int buffer = oit_integer(gl, GL_ARRAY_BUFFER_BINDING);
    gl->GenBuffers(1, &gl->triangle);
    gl->BindBuffer(GL_ARRAY_BUFFER, gl->triangle);
    gl->BufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    if (!gl->device.es2) {
        int array = oit_integer(gl, GL_VERTEX_ARRAY_BINDING);
        gl->GenVertexArrays(1, &gl->vertex_array);
        gl->BindVertexArray(gl->vertex_array);
        point_at_triangle(gl);
        gl->BindVertexArray(array);
    }
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
}

/* With no vertex array objects, the host's attribute 0 is borrowed. */
static void draw_triangle_es2(const oit_gl *gl)
{
    static const unsigned short names[] = {
        GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, GL_VERTEX_ATTRIB_ARRAY_SIZE,
        GL_VERTEX_ATTRIB_ARRAY_TYPE,           GL_VERTEX_ATTRIB_ARRAY_NORMALIZED,
        GL_VERTEX_ATTRIB_ARRAY_STRIDE,         GL_VERTEX_ATTRIB_ARRAY_ENABLED};
    int held[OIT_LENGTH(names)] = {0}, buffer = oit_integer(gl, GL_ARRAY_BUFFER_BINDING);
    void *pointer = NULL;
    for (int i = 0; i < OIT_LENGTH(names); i++)
        gl->GetVertexAttribiv(0, names[i], &held[i]);
    gl->GetVertexAttribPointerv(0, GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
    point_at_triangle(gl);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    gl->BindBuffer(GL_ARRAY_BUFFER, held[0]);
    gl->VertexAttribPointer(0, held[1], held[2], held[3], held[4], pointer);
    if (!held[5])
        gl->DisableVertexAttribArray(0);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
}

/* Leaves the host's vertex state alone, since it may have been set once for all passes. */
OIT_INTERNAL void oit_draw_triangle(const oit_gl *gl)
{
    if (gl->device.es2) {
        draw_triangle_es2(gl);
        return;
    }
    int array = oit_integer(gl, GL_VERTEX_ARRAY_BINDING);
    gl->BindVertexArray(gl->vertex_array);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    gl->BindVertexArray(array);
}
