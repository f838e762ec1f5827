/* The types of uniform, and how each is uploaded. */
#include "gl/gl.h"

typedef void(OIT_GL_CALL *upload_floats)(int, int, const float *);
typedef void(OIT_GL_CALL *upload_integers)(int, int, const int *);
typedef void(OIT_GL_CALL *upload_naturals)(int, int, const unsigned *);
typedef void(OIT_GL_CALL *upload_matrices)(int, int, unsigned char, const float *);
typedef void(OIT_GL_CALL *upload_doubles)(int, int, const double *);
typedef void(OIT_GL_CALL *upload_double_matrices)(int, int, unsigned char, const double *);

#define TYPE(type, number, components, upload)                                                     \
    {                                                                                              \
        type, number, components, offsetof(oit_gl, upload)                                         \
    }

static const oit_uniform_type uniform_types[] = {
    TYPE(GL_FLOAT_VEC4, OIT_FLOATS, 4, Uniform4fv),
    TYPE(GL_FLOAT, OIT_FLOATS, 1, Uniform1fv),
    TYPE(GL_FLOAT_VEC3, OIT_FLOATS, 3, Uniform3fv),
    TYPE(GL_FLOAT_VEC2, OIT_FLOATS, 2, Uniform2fv),
    TYPE(GL_FLOAT_MAT4, OIT_MATRICES, 16, UniformMatrix4fv),
    TYPE(GL_FLOAT_MAT3, OIT_MATRICES, 9, UniformMatrix3fv),
    TYPE(GL_FLOAT_MAT2, OIT_MATRICES, 4, UniformMatrix2fv),
    TYPE(GL_INT, OIT_INTEGERS, 1, Uniform1iv),
    TYPE(GL_INT_VEC2, OIT_INTEGERS, 2, Uniform2iv),
    TYPE(GL_INT_VEC3, OIT_INTEGERS, 3, Uniform3iv),
    TYPE(GL_INT_VEC4, OIT_INTEGERS, 4, Uniform4iv),
    TYPE(GL_BOOL, OIT_INTEGERS, 1, Uniform1iv),
    TYPE(GL_BOOL_VEC2, OIT_INTEGERS, 2, Uniform2iv),
    TYPE(GL_BOOL_VEC3, OIT_INTEGERS, 3, Uniform3iv),
    TYPE(GL_BOOL_VEC4, OIT_INTEGERS, 4, Uniform4iv),
    TYPE(GL_UNSIGNED_INT, OIT_NATURALS, 1, Uniform1uiv),
    TYPE(GL_UNSIGNED_INT_VEC2, OIT_NATURALS, 2, Uniform2uiv),
    TYPE(GL_UNSIGNED_INT_VEC3, OIT_NATURALS, 3, Uniform3uiv),
    TYPE(GL_UNSIGNED_INT_VEC4, OIT_NATURALS, 4, Uniform4uiv),
    TYPE(GL_FLOAT_MAT2x3, OIT_MATRICES, 6, UniformMatrix2x3fv),
    TYPE(GL_FLOAT_MAT2x4, OIT_MATRICES, 8, UniformMatrix2x4fv),
    TYPE(GL_FLOAT_MAT3x2, OIT_MATRICES, 6, UniformMatrix3x2fv),
    TYPE(GL_FLOAT_MAT3x4, OIT_MATRICES, 12, UniformMatrix3x4fv),
    TYPE(GL_FLOAT_MAT4x2, OIT_MATRICES, 8, UniformMatrix4x2fv),
    TYPE(GL_FLOAT_MAT4x3, OIT_MATRICES, 12, UniformMatrix4x3fv),
    TYPE(GL_DOUBLE, OIT_DOUBLES, 2, Uniform1dv),
    TYPE(GL_DOUBLE_VEC2, OIT_DOUBLES, 4, Uniform2dv),
    TYPE(GL_DOUBLE_VEC3, OIT_DOUBLES, 6, Uniform3dv),
    TYPE(GL_DOUBLE_VEC4, OIT_DOUBLES, 8, Uniform4dv),
    TYPE(GL_DOUBLE_MAT2, OIT_DOUBLE_MATRICES, 8, UniformMatrix2dv),
    TYPE(GL_DOUBLE_MAT3, OIT_DOUBLE_MATRICES, 18, UniformMatrix3dv),
    TYPE(GL_DOUBLE_MAT4, OIT_DOUBLE_MATRICES, 32, UniformMatrix4dv),
    TYPE(GL_DOUBLE_MAT2x3, OIT_DOUBLE_MATRICES, 12, UniformMatrix2x3dv),
    TYPE(GL_DOUBLE_MAT2x4, OIT_DOUBLE_MATRICES, 16, UniformMatrix2x4dv),
    TYPE(GL_DOUBLE_MAT3x2, OIT_DOUBLE_MATRICES, 12, UniformMatrix3x2dv),
    TYPE(GL_DOUBLE_MAT3x4, OIT_DOUBLE_MATRICES, 24, UniformMatrix3x4dv),
    TYPE(GL_DOUBLE_MAT4x2, OIT_DOUBLE_MATRICES, 16, UniformMatrix4x2dv),
    TYPE(GL_DOUBLE_MAT4x3, OIT_DOUBLE_MATRICES, 24, UniformMatrix4x3dv),
};

OIT_INTERNAL const oit_uniform_type *oit_uniform_type_of(unsigned type)
{
    for (int i = 0; i < OIT_LENGTH(uniform_types); i++)
        if (uniform_types[i].type == type)
            return &uniform_types[i];
    return NULL;
}

OIT_INTERNAL void oit_upload_uniform(const oit_gl *gl, const oit_uniform *uniform, int location,
                                     const void *value)
{
    const oit_uniform_type *type = oit_uniform_type_of(uniform->type);
    if (!type)
        return;
    const void *function = (const char *)gl + type->upload;
    if (type->number == OIT_FLOATS)
        (*(const upload_floats *)function)(location, uniform->count, (const float *)value);
    else if (type->number == OIT_MATRICES)
        (*(const upload_matrices *)function)(location, uniform->count, 0, (const float *)value);
    else if (type->number == OIT_INTEGERS)
        (*(const upload_integers *)function)(location, uniform->count, (const int *)value);
    else if (type->number == OIT_NATURALS)
        (*(const upload_naturals *)function)(location, uniform->count, (const unsigned *)value);
    else if (type->number == OIT_DOUBLES)
        (*(const upload_doubles *)function)(location, uniform->count, (const double *)value);
    else
        (*(const upload_double_matrices *)function)(location, uniform->count, 0,
                                                    (const double *)value);
}

OIT_INTERNAL void oit_read_uniform(const oit_gl *gl, unsigned program, unsigned type, int location,
                                   void *value)
{
    oit_number number = (oit_number)oit_uniform_type_of(type)->number;
    if (number <= OIT_MATRICES)
        gl->GetUniformfv(program, location, (float *)value);
    else if (number == OIT_INTEGERS)
        gl->GetUniformiv(program, location, (int *)value);
    else if (number == OIT_NATURALS)
        gl->GetUniformuiv(program, location, (unsigned *)value);
    else
        gl->GetUniformdv(program, location, (double *)value);
}
