package xpkg

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
)

// The limits of a package, once it is unpacked.
const (
	mostBytes = 4 << 30
	mostFiles = 200_000
)

var errTooLarge = fmt.Errorf("it is larger than the limit of %d GiB or %d files", mostBytes>>30, mostFiles)

// unpack writes an image's files into a folder, and nothing outside it.
func unpack(ctx context.Context, image v1.Image, dir string) error {
	manifest, err := image.Manifest()
	if err != nil {
		return err
	}
	var packed, size, files int64
	for _, layer := range manifest.Layers {
		packed += layer.Size
		if packed > mostBytes {
			return errTooLarge
		}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	stream := mutate.Extract(image)
	defer func() { _ = stream.Close() }()
	for archive := tar.NewReader(stream); ctx.Err() == nil; files++ {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			// A layer that broke off shows only after the end of the archive.
			if _, err = io.Copy(io.Discard, stream); err == nil {
				return nil
			}
		}
		if err != nil {
			return fmt.Errorf("its layers break off, or are damaged: %w", err)
		}
		size += header.Size
		if size > mostBytes || files > mostFiles {
			return errTooLarge
		}
		if err := write(root, header, archive); err != nil {
			return fmt.Errorf("cannot unpack %s, so the download may have broken off: %w", header.Name, err)
		}
	}
	return ctx.Err()
}

func write(root *os.Root, header *tar.Header, content io.Reader) error {
	name := filepath.Join(".", filepath.Join("/", header.Name))
	if err := root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	switch header.Typeflag {
	case tar.TypeDir:
		return root.MkdirAll(name, 0o755)
	case tar.TypeSymlink, tar.TypeLink:
		// A link leads where it would in a container, and so never out of the folder.
		target := header.Linkname
		if header.Typeflag == tar.TypeSymlink && !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(name), target)
		}
		relative, err := filepath.Rel(filepath.Join("/", filepath.Dir(name)), filepath.Join("/", target))
		if err == nil {
			err = root.Symlink(relative, name)
		}
		if errors.Is(err, fs.ErrExist) { // An upper layer has put a folder there.
			return nil
		}
		return err
	case tar.TypeReg:
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, header.FileInfo().Mode().Perm()|0o600)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return errors.Join(err, file.Close())
	}
	return nil
}
