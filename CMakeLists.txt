# The trainer addon. `outscope setup` builds it through cmake-js; binding.gyp builds the runtime.
cmake_minimum_required(VERSION 3.18)
project(outscope_trainer LANGUAGES CXX)

set(LIBTORCH "" CACHE PATH "The folder that holds LibTorch's include/ and lib/")
option(WITH_CUDA "Link LibTorch's CUDA library too" OFF)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# Not find_package(Torch): the default Linux wheel's package file demands a CUDA toolkit.
find_library(TORCH_CPU torch_cpu PATHS "${LIBTORCH}/lib" NO_DEFAULT_PATH REQUIRED)
find_library(TORCH_C10 c10 PATHS "${LIBTORCH}/lib" NO_DEFAULT_PATH REQUIRED)

file(GLOB_RECURSE KERNEL_SOURCES CONFIGURE_DEPENDS native/kernels/*.cpp)
file(GLOB_RECURSE TORCH_SOURCES CONFIGURE_DEPENDS native/trainer/*.cpp)
set(BINDING_SOURCES native/binding/job.cpp native/binding/trainer_addon.cpp)

# Not MODULE: cmake-js gives the linker flags that macOS and Windows need only to a shared library.
add_library(outscope_trainer SHARED ${TORCH_SOURCES} ${KERNEL_SOURCES} ${BINDING_SOURCES} ${CMAKE_JS_SRC})
# LibTorch's headers take most of the build, so the files that include them are compiled as one.
set_target_properties(outscope_trainer PROPERTIES
  PREFIX "" SUFFIX ".node" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${KERNEL_SOURCES} ${BINDING_SOURCES} ${CMAKE_JS_SRC}
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_include_directories(outscope_trainer PRIVATE native)
target_include_directories(outscope_trainer SYSTEM PRIVATE ${CMAKE_JS_INC} "${LIBTORCH}/include")
target_compile_definitions(outscope_trainer PRIVATE
  NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS NODE_ADDON_API_CPP_EXCEPTIONS_ALL
  NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
if(MSVC)
  target_compile_definitions(outscope_trainer PRIVATE NOMINMAX)
  target_compile_options(outscope_trainer PRIVATE /clang:-ffp-contract=off /EHsc /bigobj)
  set_target_properties(outscope_trainer PROPERTIES MSVC_RUNTIME_LIBRARY MultiThreadedDLL)
else()
  target_compile_options(outscope_trainer PRIVATE -ffp-contract=off -Wall)
endif()
target_link_libraries(outscope_trainer PRIVATE ${TORCH_CPU} ${TORCH_C10} ${CMAKE_JS_LIB})
if(MSVC)
  # cmake-js leaves it to the project to make the import library for Node-API.
  execute_process(COMMAND ${CMAKE_AR} /def:${CMAKE_JS_NODELIB_DEF} /out:${CMAKE_JS_NODELIB_TARGET}
    ${CMAKE_STATIC_LINKER_FLAGS})
endif()

if(WITH_CUDA)
  # It registers its kernels as it loads, and no symbol names it, so the linker would leave it out.
  find_library(TORCH_CUDA torch_cuda PATHS "${LIBTORCH}/lib" NO_DEFAULT_PATH REQUIRED)
  target_link_libraries(outscope_trainer PRIVATE
    -Wl,--push-state,--no-as-needed ${TORCH_CUDA} -Wl,--pop-state)
endif()

# Set-up links LibTorch's lib/ beside the addon, so the binary holds no path of this machine.
set_target_properties(outscope_trainer PROPERTIES BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/libtorch")

# at::parallel_for is inline, and runs on one thread unless its caller is compiled for OpenMP.
# Linking is left to LibTorch's own copy of the OpenMP library, so that there is one thread team.
if(APPLE)
  target_compile_options(outscope_trainer PRIVATE -Xpreprocessor -fopenmp)
elseif(MSVC)
  target_compile_options(outscope_trainer PRIVATE -Xclang -fopenmp)
  target_link_libraries(outscope_trainer PRIVATE "${LIBTORCH}/lib/libiomp5md.lib")
else()
  target_compile_options(outscope_trainer PRIVATE -fopenmp)
endif()
