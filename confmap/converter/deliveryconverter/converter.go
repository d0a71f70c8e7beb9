// Package deliveryconverter adds the gen_ai_retry and gen_ai_queue_storage extensions to every OTLP exporter that has
// a persistent queue. The configuration files do not name them, because a later file's service::extensions would
// replace the list, and a collector that is built without them could not load the files.
package deliveryconverter

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/confmap/xconfmap"
)

const (
	retryType        = "gen_ai_retry"
	queueStorageType = "gen_ai_queue_storage"
	exporterPattern  = `(exporters::(otlp|otlp_grpc|otlp_?http|load_?balancing)(?:/[^:]+)?)`
)

var (
	storageKeyPattern = regexp.MustCompile(`^` + exporterPattern + `::sending_queue::storage$`)
	// parentKeyPattern matches the maps that contain the keys which the converter reads or writes.
	parentKeyPattern = regexp.MustCompile(
		`^(extensions|service|exporters|` + exporterPattern + `(::sending_queue|::protocol(::otlp)?)?)$`)
)

// NewFactory returns the factory of the converter. The collector must also have both extensions.
func NewFactory() confmap.ConverterFactory {
	return confmap.NewConverterFactory(func(confmap.ConverterSettings) confmap.Converter { return converter{} })
}

type converter struct{}

func (converter) Convert(_ context.Context, conf *confmap.Conf) error {
	if err := inlineIncludedMaps(conf); err != nil {
		return err
	}
	enabledIDs, ok := getList(conf, "service::extensions")
	if !ok {
		return nil
	}
	updates, extensionConfigs := map[string]any{}, map[string]any{}
	for _, key := range conf.AllKeys() {
		match := storageKeyPattern.FindStringSubmatch(key)
		if match == nil {
			continue
		}
		storageID, _ := conf.Get(key).(string)
		if storageID == "" {
			continue
		}
		if !hasType(storageID, queueStorageType) {
			wrapperID := queueStorageType + "/" + storageID
			updates[key] = wrapperID
			extensionConfigs[wrapperID] = map[string]any{"storage": storageID}
		}
		middlewaresKey := match[1] + "::middlewares"
		if strings.HasPrefix(match[2], "load") {
			middlewaresKey = match[1] + "::protocol::otlp::middlewares"
		}
		middlewares, ok := getList(conf, middlewaresKey)
		if ok && !slices.ContainsFunc(middlewares, isRetryMiddleware) {
			updates[middlewaresKey] = append(middlewares, map[string]any{"id": retryType})
			extensionConfigs[retryType] = nil
		}
	}
	for _, id := range slices.Sorted(maps.Keys(extensionConfigs)) {
		if !conf.IsSet("extensions::" + id) {
			updates["extensions::"+id] = extensionConfigs[id]
		}
		if !slices.Contains(enabledIDs, any(id)) {
			enabledIDs = append(enabledIDs, id)
			updates["service::extensions"] = enabledIDs
		}
	}
	return conf.Merge(confmap.NewFromStringMap(updates))
}

// inlineIncludedMaps replaces each parent that came from a reference, such as ${file:extensions.yaml}, with a plain
// map. Conf treats such a map as one value: it does not list its keys, and a merge into it discards them.
func inlineIncludedMaps(conf *confmap.Conf) error {
	for _, key := range conf.AllKeys() {
		if values, _ := conf.Get(key).(map[string]any); len(values) == 0 || !parentKeyPattern.MatchString(key) {
			continue
		}
		included, err := conf.Sub(key)
		if err != nil {
			return err
		}
		inlined := confmap.NewFromStringMap(map[string]any{key: xconfmap.ToStringMapRaw(included)})
		if err := conf.Merge(inlined); err != nil {
			return err
		}
		// The included map can contain references too.
		return inlineIncludedMaps(conf)
	}
	return nil
}

// getList returns false if key has a value that is not a list, which is left for the collector to decode.
func getList(conf *confmap.Conf, key string) ([]any, bool) {
	value := conf.Get(key)
	list, ok := value.([]any)
	return list, ok || value == nil
}

func hasType(id, componentType string) bool {
	return id == componentType || strings.HasPrefix(id, componentType+"/")
}

func isRetryMiddleware(middleware any) bool {
	fields, _ := middleware.(map[string]any)
	id, _ := fields["id"].(string)
	return hasType(id, retryType)
}
