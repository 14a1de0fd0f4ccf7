package process

import (
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

func TestAChildEndsWithAProcessThatExits(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "sleep 60 & exit 1")
	cmd.ExtraFiles = []*os.File{writer}
	if _, err := Start("sh", cmd, t.TempDir()+"/log"); err != nil {
		t.Fatal(err)
	}
	_ = writer.Close()
	_ = reader.SetReadDeadline(time.Now().Add(30 * time.Second))
	if _, err := io.ReadAll(reader); err != nil {
		t.Errorf("its child still holds the pipe: %v", err)
	}
}
