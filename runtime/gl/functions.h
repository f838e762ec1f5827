/* The GL functions that the runtime calls, reached through the host's loader. */
#ifndef OIT_GL_FUNCTIONS_H
#define OIT_GL_FUNCTIONS_H

#include <stddef.h>

#ifdef _WIN32
#define OIT_GL_CALL __stdcall
#else
#define OIT_GL_CALL
#endif

/* clang-format off */
#define OIT_GL_ES2_FUNCTIONS(X) \
    X(void, ActiveTexture, (unsigned)) \
    X(void, AttachShader, (unsigned, unsigned)) \
    X(void, BindAttribLocation, (unsigned, unsigned, const char *)) \
    X(void, BindBuffer, (unsigned, unsigned)) \
    X(void, BindFramebuffer, (unsigned, unsigned)) \
    X(void, BindRenderbuffer, (unsigned, unsigned)) \
    X(void, BindTexture, (unsigned, unsigned)) \
    X(void, BlendEquationSeparate, (unsigned, unsigned)) \
    X(void, BlendFuncSeparate, (unsigned, unsigned, unsigned, unsigned)) \
    X(void, BufferData, (unsigned, ptrdiff_t, const void *, unsigned)) \
    X(unsigned, CheckFramebufferStatus, (unsigned)) \
    X(void, Clear, (unsigned)) \
    X(void, ClearColor, (float, float, float, float)) \
    X(void, ColorMask, (unsigned char, unsigned char, unsigned char, unsigned char)) \
    X(void, CompileShader, (unsigned)) \
    X(unsigned, CreateProgram, (void)) \
    X(unsigned, CreateShader, (unsigned)) \
    X(void, CullFace, (unsigned)) \
    X(void, DeleteBuffers, (int, const unsigned *)) \
    X(void, DeleteFramebuffers, (int, const unsigned *)) \
    X(void, DeleteProgram, (unsigned)) \
    X(void, DeleteRenderbuffers, (int, const unsigned *)) \
    X(void, DeleteShader, (unsigned)) \
    X(void, DeleteTextures, (int, const unsigned *)) \
    X(void, DepthFunc, (unsigned)) \
    X(void, DepthMask, (unsigned char)) \
    X(void, Disable, (unsigned)) \
    X(void, DisableVertexAttribArray, (unsigned)) \
    X(void, DrawArrays, (unsigned, int, int)) \
    X(void, Enable, (unsigned)) \
    X(void, EnableVertexAttribArray, (unsigned)) \
    X(void, FramebufferRenderbuffer, (unsigned, unsigned, unsigned, unsigned)) \
    X(void, FramebufferTexture2D, (unsigned, unsigned, unsigned, unsigned, int)) \
    X(void, GenBuffers, (int, unsigned *)) \
    X(void, GenFramebuffers, (int, unsigned *)) \
    X(void, GenRenderbuffers, (int, unsigned *)) \
    X(void, GenTextures, (int, unsigned *)) \
    X(int, GetAttribLocation, (unsigned, const char *)) \
    X(unsigned, GetError, (void)) \
    X(void, GetFloatv, (unsigned, float *)) \
    X(void, GetFramebufferAttachmentParameteriv, (unsigned, unsigned, unsigned, int *)) \
    X(void, GetIntegerv, (unsigned, int *)) \
    X(void, GetProgramInfoLog, (unsigned, int, int *, char *)) \
    X(void, GetProgramiv, (unsigned, unsigned, int *)) \
    X(void, GetShaderInfoLog, (unsigned, int, int *, char *)) \
    X(void, GetShaderiv, (unsigned, unsigned, int *)) \
    X(const char *, GetString, (unsigned)) \
    X(int, GetUniformLocation, (unsigned, const char *)) \
    X(void, GetUniformfv, (unsigned, int, float *)) \
    X(void, GetUniformiv, (unsigned, int, int *)) \
    X(void, GetVertexAttribPointerv, (unsigned, unsigned, void **)) \
    X(void, GetVertexAttribiv, (unsigned, unsigned, int *)) \
    X(unsigned char, IsEnabled, (unsigned)) \
    X(unsigned char, IsProgram, (unsigned)) \
    X(void, LinkProgram, (unsigned)) \
    X(void, PixelStorei, (unsigned, int)) \
    X(void, PolygonOffset, (float, float)) \
    X(void, ReadPixels, (int, int, int, int, unsigned, unsigned, void *)) \
    X(void, RenderbufferStorage, (unsigned, unsigned, int, int)) \
    X(void, Scissor, (int, int, int, int)) \
    X(void, ShaderSource, (unsigned, int, const char *const *, const int *)) \
    X(void, StencilMaskSeparate, (unsigned, unsigned)) \
    X(void, TexImage2D, (unsigned, int, int, int, int, int, unsigned, unsigned, const void *)) \
    X(void, TexParameteri, (unsigned, unsigned, int)) \
    X(void, Uniform1fv, (int, int, const float *)) \
    X(void, Uniform2fv, (int, int, const float *)) \
    X(void, Uniform3fv, (int, int, const float *)) \
    X(void, Uniform4fv, (int, int, const float *)) \
    X(void, Uniform1iv, (int, int, const int *)) \
    X(void, Uniform2iv, (int, int, const int *)) \
    X(void, Uniform3iv, (int, int, const int *)) \
    X(void, Uniform4iv, (int, int, const int *)) \
    X(void, UniformMatrix2fv, (int, int, unsigned char, const float *)) \
    X(void, UniformMatrix3fv, (int, int, unsigned char, const float *)) \
    X(void, UniformMatrix4fv, (int, int, unsigned char, const float *)) \
    X(void, UseProgram, (unsigned)) \
    X(void, VertexAttribPointer, (unsigned, int, unsigned, unsigned char, int, const void *)) \
    X(void, Viewport, (int, int, int, int))

#define OIT_GL_ES3_FUNCTIONS(X) \
    X(void, BindSampler, (unsigned, unsigned)) \
    X(void, BindVertexArray, (unsigned)) \
    X(void, BeginQuery, (unsigned, unsigned)) \
    X(void, DeleteQueries, (int, const unsigned *)) \
    X(void, EndQuery, (unsigned)) \
    X(void, GenQueries, (int, unsigned *)) \
    X(void, GetQueryObjectuiv, (unsigned, unsigned, unsigned *)) \
    X(void, GetQueryiv, (unsigned, unsigned, int *)) \
    X(const char *, GetStringi, (unsigned, unsigned)) \
    X(void, BlitFramebuffer, (int, int, int, int, int, int, int, int, unsigned, unsigned)) \
    X(void, ClearBufferfv, (unsigned, int, const float *)) \
    X(void, DeleteVertexArrays, (int, const unsigned *)) \
    X(void, DrawBuffers, (int, const unsigned *)) \
    X(void, FramebufferTextureLayer, (unsigned, unsigned, unsigned, int, int)) \
    X(void, GenVertexArrays, (int, unsigned *)) \
    X(unsigned, GetUniformBlockIndex, (unsigned, const char *)) \
    X(void, GetUniformuiv, (unsigned, int, unsigned *)) \
    X(void, GetActiveUniformBlockiv, (unsigned, unsigned, unsigned, int *)) \
    X(void, ReadBuffer, (unsigned)) \
    X(void, RenderbufferStorageMultisample, (unsigned, int, unsigned, int, int)) \
    X(void, TexImage3D, (unsigned, int, int, int, int, int, int, unsigned, unsigned, const void *)) \
    X(void, Uniform1uiv, (int, int, const unsigned *)) \
    X(void, Uniform2uiv, (int, int, const unsigned *)) \
    X(void, Uniform3uiv, (int, int, const unsigned *)) \
    X(void, Uniform4uiv, (int, int, const unsigned *)) \
    X(void, UniformBlockBinding, (unsigned, unsigned, unsigned)) \
    X(void, UniformMatrix2x3fv, (int, int, unsigned char, const float *)) \
    X(void, UniformMatrix2x4fv, (int, int, unsigned char, const float *)) \
    X(void, UniformMatrix3x2fv, (int, int, unsigned char, const float *)) \
    X(void, UniformMatrix3x4fv, (int, int, unsigned char, const float *)) \
    X(void, UniformMatrix4x2fv, (int, int, unsigned char, const float *)) \
    X(void, UniformMatrix4x3fv, (int, int, unsigned char, const float *))

/* Those below are used where they exist. OpenGL 3.3 lacks this one. */
#define OIT_GL_TILE_FUNCTIONS(X) \
    X(void, InvalidateFramebuffer, (unsigned, int, const unsigned *))

/* OpenGL 3.3 takes doubles in their place. */
#define OIT_GL_ES_FUNCTIONS(X) \
    X(void, ClearDepthf, (float)) \
    X(void, DepthRangef, (float, float))

#define OIT_GL_DESKTOP_FUNCTIONS(X) \
    X(void, PolygonMode, (unsigned, unsigned)) \
    X(void, DepthRange, (double, double))

#define OIT_GL_VIEWPORT_FUNCTIONS(X) \
    X(void, ViewportIndexedfv, (unsigned, const float *)) \
    X(void, ScissorIndexed, (unsigned, int, int, int, int))

#define OIT_GL_INDEXED_QUERIES(X) \
    X(void, GetIntegeri_v, (unsigned, unsigned, int *))

/* State for each attachment: masks and switches, then factors. */
#define OIT_GL_INDEXED_MASK_FUNCTIONS(X) \
    X(void, ColorMaski, (unsigned, unsigned char, unsigned char, unsigned char, unsigned char)) \
    X(void, Disablei, (unsigned, unsigned)) \
    X(void, Enablei, (unsigned, unsigned)) \
    X(unsigned char, IsEnabledi, (unsigned, unsigned))
#define OIT_GL_INDEXED_BLEND_FUNCTIONS(X) \
    X(void, BlendEquationSeparatei, (unsigned, unsigned, unsigned)) \
    X(void, BlendFuncSeparatei, (unsigned, unsigned, unsigned, unsigned, unsigned))

/* Storage blocks, which only desktop GL can move; and doubles. */
#define OIT_GL_STORAGE_QUERIES(X) \
    X(unsigned, GetProgramResourceIndex, (unsigned, unsigned, const char *)) \
    X(void, GetProgramResourceiv, (unsigned, unsigned, unsigned, int, const unsigned *, int, int *, int *))
#define OIT_GL_STORAGE_FUNCTIONS(X) \
    X(void, ShaderStorageBlockBinding, (unsigned, unsigned, unsigned))
#define OIT_GL_DOUBLE_FUNCTIONS(X) \
    X(void, GetUniformdv, (unsigned, int, double *)) \
    X(void, Uniform1dv, (int, int, const double *)) \
    X(void, Uniform2dv, (int, int, const double *)) \
    X(void, Uniform3dv, (int, int, const double *)) \
    X(void, Uniform4dv, (int, int, const double *)) \
    X(void, UniformMatrix2dv, (int, int, unsigned char, const double *)) \
    X(void, UniformMatrix3dv, (int, int, unsigned char, const double *)) \
    X(void, UniformMatrix4dv, (int, int, unsigned char, const double *)) \
    X(void, UniformMatrix2x3dv, (int, int, unsigned char, const double *)) \
    X(void, UniformMatrix2x4dv, (int, int, unsigned char, const double *)) \
    X(void, UniformMatrix3x2dv, (int, int, unsigned char, const double *)) \
    X(void, UniformMatrix3x4dv, (int, int, unsigned char, const double *)) \
    X(void, UniformMatrix4x2dv, (int, int, unsigned char, const double *)) \
    X(void, UniformMatrix4x3dv, (int, int, unsigned char, const double *))

#define OIT_GL_FUNCTIONS(X) \
    OIT_GL_ES2_FUNCTIONS(X) OIT_GL_ES3_FUNCTIONS(X) OIT_GL_TILE_FUNCTIONS(X) OIT_GL_ES_FUNCTIONS(X) \
    OIT_GL_STORAGE_QUERIES(X) OIT_GL_STORAGE_FUNCTIONS(X) OIT_GL_DOUBLE_FUNCTIONS(X) \
    OIT_GL_DESKTOP_FUNCTIONS(X) OIT_GL_VIEWPORT_FUNCTIONS(X) \
    OIT_GL_INDEXED_QUERIES(X) OIT_GL_INDEXED_MASK_FUNCTIONS(X) OIT_GL_INDEXED_BLEND_FUNCTIONS(X)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declarator */
#define OIT_GL_MEMBER(result, name, parameters) result (OIT_GL_CALL *name) parameters;
/* clang-format on */

#endif
