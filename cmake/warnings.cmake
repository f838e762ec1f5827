# The flags for oitc's own code. They come after the libraries, which are not held to them.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow
                        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>)
endif()
if(MSVC)
    add_compile_options(/utf-8 /Zc:preprocessor)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
elseif(APPLE)
    add_compile_options(-ffp-contract=off) # the same numbers as on other systems
elseif(MINGW)
    add_compile_definitions(__USE_MINGW_ANSI_STDIO=1) # numbers as C99 prints and reads them
endif()
if(OITC_WERROR AND NOT MSVC)
    add_compile_options(-Werror)
endif()
if(OITC_SANITIZE OR OITC_FUZZ)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
    add_compile_definitions(OITC_SANITIZED)
endif()
if(OITC_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
