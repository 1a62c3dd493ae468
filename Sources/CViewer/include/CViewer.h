// The viewer's files as text, compiled into the tool so that it is one file to install.
#ifndef CVIEWER_H
#define CVIEWER_H

extern const char *_Nonnull const navviz_viewer_html, *_Nonnull const navviz_viewer_style, *_Nonnull const navviz_viewer_script;

#endif
