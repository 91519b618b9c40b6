if(KINEFLOW_CUDA)
  # Newer cards compile the PTX of the last entry when they first load it.
  if(NOT CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
  endif()
  enable_language(CUDA)
  find_package(CUDAToolkit 13.0 REQUIRED)
  set(cuda_version ${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR} PARENT_SCOPE)
  add_library(kineflow_cuda STATIC cuda_device.c launches.cu)
  target_compile_options(kineflow_cuda PRIVATE
    "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;--threads=0;-Xptxas=--warn-on-spills>")
  if(CMAKE_COMPILE_WARNING_AS_ERROR)
    target_compile_options(kineflow_cuda PRIVATE
      "$<$<COMPILE_LANGUAGE:CUDA>:-Xptxas=--warning-as-error>")
  endif()
  # With the static runtime, the plugin loads on machines without CUDA.
  target_link_libraries(kineflow_cuda PRIVATE CUDA::cudart_static stdc++)
else()
  add_library(kineflow_cuda STATIC cuda_absent.c)
endif()
target_include_directories(kineflow_cuda PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
set_target_properties(kineflow_cuda PROPERTIES EXPORT_NAME Cuda)
target_link_libraries(kineflow_cuda PUBLIC kineflow_core)
