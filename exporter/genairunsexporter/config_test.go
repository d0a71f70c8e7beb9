package genairunsexporter

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/confmap/confmaptest"
)

func loadConfig(t *testing.T, name string) *Config {
	t.Helper()
	all, err := confmaptest.LoadConf(filepath.Join("testdata", "config.yaml"))
	require.NoError(t, err)
	section, err := all.Sub(name)
	require.NoError(t, err)
	config := createDefaultConfig().(*Config)
	require.NoError(t, section.Unmarshal(config))
	return config
}

func TestValidConfig(t *testing.T) {
	for name, expected := range map[string]*Config{
		"minimal": {
			Directory: "runs", Rotation: LimitsConfig{64, time.Hour}, FileMode: 0o600, Fsync: true,
			ErrorMode: ErrorModePropagate,
		},
		"full": {
			Directory: "/var/lib/runs", Rotation: LimitsConfig{8, 10 * time.Minute},
			Retention: LimitsConfig{1024, 168 * time.Hour},
			FileMode:  0o640, ErrorMode: ErrorModeIgnore,
		},
	} {
		config := loadConfig(t, name)
		assert.Equal(t, expected, config)
		assert.NoError(t, config.Validate())
	}
}

func TestInvalidConfig(t *testing.T) {
	for name, expected := range map[string]string{
		"no_directory": "directory is required: set it to the path where runs are stored",
		"bad_rotation": "rotation::max_megabytes is 0: use 1 to 1073741824\n" +
			"rotation::max_age is 60ns: use 1s or more, with its unit",
		"bad_retention": "retention::max_megabytes is -1: use 1 to 1073741824, or 0 for no limit\n" +
			"retention::max_age is 7ns: use 1s or more, with its unit, or 0 for no limit",
		"decimal_mode": "file_mode is 01130: use an octal mode that lets the owner read and write, such as 0600 " +
			"or 0640",
		"bad_error_mode": `error_mode is "drop": use propagate or ignore`,
	} {
		assert.EqualError(t, loadConfig(t, name).Validate(), expected)
	}
}
