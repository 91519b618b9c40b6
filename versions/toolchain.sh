# Finds GCC 16 and CMake 4.4 for ./run, whose functions it uses. Debian 12 and 13 have older ones.

is_at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }

# conda-forge's GCC is made for a system root of its own, but ParaView's libraries are the system's.
adapt_gcc() {
  local prefix=$1 name specs
  specs=$("$prefix"/bin/*-conda-linux-gnu-gcc -print-file-name=specs)
  {
    cat "${specs%specs}builtin.specs"
    printf '*multilib:\n.:../lib:%s-linux-gnu ;\n\n' "$(uname -m)"
  } >"$specs"
  mkdir -p "$prefix/front.partial/lib"
  # Its other libraries, such as Zstandard, must not replace the system's.
  ln -sf "$prefix"/lib/lib{asan,atomic,gcc_s,gomp,stdc++,ubsan}.so.? "$prefix/front.partial/lib"
  # With no gcc or g++ among these, nvcc keeps the system's, which it supports.
  for name in cc c++; do
    printf '#!/usr/bin/env bash\nexec %q --sysroot=/ "$@"\n' "$prefix"/bin/*-conda-linux-gnu-$name \
      >"$prefix/front.partial/$name"
    chmod +x "$prefix/front.partial/$name"
  done
  mv "$prefix/front.partial" "$prefix/front"
}

use_toolchain() {
  local prefix
  if [ -z "${CC:-}" ] && ! is_at_least "$(cc -dumpversion 2>/dev/null)" 16; then
    prefix=$(install_from_conda_forge gcc-16 'gxx_impl_linux-64=16') ||
      fail "Kineflow needs GCC 16. Install it, or micromamba, mamba or conda for ./run to do so."
    [ -d "$prefix/front" ] || adapt_gcc "$prefix"
    PATH=$prefix/front:$PATH
    export LD_LIBRARY_PATH=$prefix/front/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  fi
  if ! is_at_least "$(cmake --version 2>/dev/null | grep -o -m 1 '[0-9].*')" 4.4; then
    prefix=$(install_from_conda_forge cmake-4.4 cmake=4.4) ||
      fail "Kineflow needs CMake 4.4. Install it, or micromamba, mamba or conda for ./run to do so."
    mkdir -p "$prefix/front"
    ln -sf "$prefix"/bin/{cmake,cpack,ctest} "$prefix/front"
    PATH=$prefix/front:$PATH
  fi
}
