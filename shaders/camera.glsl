Camera this_camera() {
    // A software renderer reads each of these once, but an entry picked by the view once for every vertex.
    const Camera first = cameras[first_camera], second = cameras[first_camera + 1];
    return gl_ViewIndex == 0 ? first : second;
}
