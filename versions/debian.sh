# Prints the packages that this release of Debian needs beyond those that all need. Fails on any
# other system.
packages_of_this_debian() {
  local qt6='qt6-base-dev qt6-tools-dev qt6-svg-dev qt6-svg-plugins qt6-5compat-dev libxt-dev
    libxcursor-dev libgmsh-dev'
  case $(. /etc/os-release 2>/dev/null && echo "$ID ${VERSION_CODENAME:-}") in
  'debian bookworm') echo qtbase5-dev qttools5-dev libqt5svg5-dev libqt5opengl5-dev ;;
  'debian trixie') echo "$qt6" ;;
  'debian forky') echo "$qt6" libvtk9-dev libvtk9-qt-dev ;;
  *) return 1 ;;
  esac
}
