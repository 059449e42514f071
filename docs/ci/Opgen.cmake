# opgen_render(<target> SPECS <file or folder>... [OUTPUT <folder>])
#
# Renders the specs while configuring, so that the generated files exist for add_subdirectory() and file(GLOB).
# A build configures again when a spec or opgen.yaml is changed, added or removed. Building <target> renders too,
# which picks up a new template or opgen. Relative paths start at the current source folder.
# Set OPGEN_EXECUTABLE if opgen is not on PATH. Needs CMake 3.12.

function(opgen_render target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT" "SPECS")
    if(NOT arg_SPECS OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: opgen_render(<target> SPECS <file or folder>... [OUTPUT <folder>])")
    endif()
    find_program(OPGEN_EXECUTABLE opgen)
    if(NOT OPGEN_EXECUTABLE)
        message(FATAL_ERROR "opgen was not found; install it, or set OPGEN_EXECUTABLE")
    endif()

    foreach(spec IN LISTS arg_SPECS)
        get_filename_component(spec "${spec}" ABSOLUTE)
        _opgen_watch("${spec}")
    endforeach()

    set(command "${OPGEN_EXECUTABLE}" render ${arg_SPECS})
    if(arg_OUTPUT)
        list(APPEND command --output "${arg_OUTPUT}")
    endif()
    execute_process(COMMAND ${command} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "opgen render failed (${status})")
    endif()
    add_custom_target(${target} ALL COMMAND ${command} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
endfunction()

# Watches the specs at `path`, those beside a single spec (it may call them), and each opgen.yaml above.
function(_opgen_watch path)
    set(glob GLOB_RECURSE)
    if(NOT IS_DIRECTORY "${path}")
        set(glob GLOB)
        get_filename_component(path "${path}" DIRECTORY)
    endif()
    string(REGEX REPLACE "([][*?])" "[\\1]" folder "${path}")
    file(${glob} watched CONFIGURE_DEPENDS "${folder}/*.[yY][aA][mM][lL]" "${folder}/*.[yY][mM][lL]")
    get_filename_component(parent "${folder}" DIRECTORY)
    while(NOT parent STREQUAL folder)
        file(GLOB settings CONFIGURE_DEPENDS "${parent}/opgen.yaml")
        list(APPEND watched ${settings})
        set(folder "${parent}")
        get_filename_component(parent "${folder}" DIRECTORY)
    endwhile()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${watched})
endfunction()
